"""What Dagster's runs do and what its sensors decide, without Dagster."""
