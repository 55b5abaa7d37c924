"""Registers the subcommands of `export` and `import` that belong to no one benchmark."""

from tutorbench_pipeline.plugins import exchange_formats

for name in (
    "bundle",
    "conversations",
    "packets",
    "paper",
    "plain_files",
    "recording",
    "sheets",
    "teachingbench",
):
    exchange_formats.add(name, f"{__package__}.{name}")
