"""`import conversations`: OpenAI-style message logs."""
