"""Registers block programs as a kind of attachment."""

from tutorbench_pipeline.plugins import attachments

attachments.add("blocks", f"{__package__}.attachment:BlockProgram")
