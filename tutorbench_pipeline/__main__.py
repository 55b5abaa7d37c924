from tutorbench_pipeline.cli.main import main

main(prog_name="tutorbench")
