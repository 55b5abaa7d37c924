"""Planning what is missing, and making those calls."""
