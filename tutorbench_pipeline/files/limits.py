"""Limits on input, all far above real use. docs/reference/files.md lists them."""

MAX_SOURCE_BYTES = 8 * 1024 * 1024
MAX_DATA_BYTES = 512 * 1024 * 1024
MAX_YAML_DEPTH = 50
MAX_YAML_VALUES = 200_000
MAX_XML_DEPTH = 5_000
MAX_REPLY_BYTES = 8_000_000
