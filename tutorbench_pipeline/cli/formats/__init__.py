"""The subcommands of `export` and `import`, one module to a format in `plugins.exchange_formats`.

A module may define `export_commands` and `import_commands`, lists of click commands, and
`recognise(path)`, which names its import command if the path is plainly of its kind, and else gives None.
"""
