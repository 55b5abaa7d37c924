"""The processes and the Dagster instance behind `tutorbench ui` and `tutorbench worker`."""
