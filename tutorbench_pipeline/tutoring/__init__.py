"""Putting a case to a tutor: the request, the conversation and the simulated student."""
