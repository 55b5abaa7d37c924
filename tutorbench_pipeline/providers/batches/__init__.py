"""Each batch API, as a subclass of its live client: a batch holds the same requests and replies."""
