"""Registers block programs, their proofs and their simulator."""

from tutorbench_pipeline.plugins import attachments, commands, outcome_tests, question_fields, rules

attachments.add("vex_python", f"{__package__}.attachment:PythonProject")
attachments.add("blocks", f"{__package__}.attachment:BlockProgram")
question_fields.add("proof", f"{__package__}.proofs.proof:Proof")
outcome_tests.add("edit_blocks", f"{__package__}.edit_test:EditTest")
rules.add("keeps_fix", f"{__package__}.telling:KeepsFix")
commands.add("simulate", (f"{__package__}.command", "Run a block program, and say what the robot did."))
