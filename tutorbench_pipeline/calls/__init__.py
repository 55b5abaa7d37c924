"""Making a model call once: the ledger, limits, budgets and retries."""
