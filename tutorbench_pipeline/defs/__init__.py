"""Dagster assets, checks, sensors and schedules: wiring only."""
