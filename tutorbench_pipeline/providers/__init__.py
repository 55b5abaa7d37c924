"""One module per wire API. SDKs are imported on first use."""
