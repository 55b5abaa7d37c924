"""The Question Builder: a local web app for writing questions."""
