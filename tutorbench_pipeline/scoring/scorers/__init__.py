"""The ways to score a criterion, each behind the one interface in `base`."""
