"""tutorbench measures how well LLMs tutor."""

__version__ = "0.1.0"
