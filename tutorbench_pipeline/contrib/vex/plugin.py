"""Registers block programs, their proofs and their simulator."""

from tutorbench_pipeline.plugins import attachments, commands, question_fields

attachments.add("vex_python", f"{__package__}.attachment:PythonProject")
attachments.add("blocks", f"{__package__}.attachment:BlockProgram")
question_fields.add("proof", f"{__package__}.proofs.proof:Proof")
commands.add("simulate", (f"{__package__}.command", "Run a block program, and say what the robot did."))
