"""Registers the attachments and data formats that belong to no one benchmark."""

from tutorbench_pipeline.plugins import attachments, data_formats

attachments.add("text", f"{__package__}.attachments:Material")
attachments.add("code", f"{__package__}.attachments:Code")
attachments.add("image", f"{__package__}.attachments:Image")

data_formats.add("table", f"{__package__}.formats.table:load")
