"""What belongs to one platform or benchmark. Each registers as any plug-in does."""
