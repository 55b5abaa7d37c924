"""What the sensors and the schedule decide, without Dagster."""
