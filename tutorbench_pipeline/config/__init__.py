"""`models.yaml`: providers, tutors, judges and automation."""
