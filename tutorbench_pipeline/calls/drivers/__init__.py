"""The ways through a script: replay it from the ledger, estimate its calls, or make them."""
