"""`reports/<suite>.xlsx`."""
