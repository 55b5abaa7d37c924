"""Two tutors, prompts, judges or rubric versions side by side, read from the published warehouse alone.

A is the baseline throughout: a difference is B minus A, on the scale of 0 to 100.
"""
