# Each question is a folder like this one. `images: [shot.png]` would add a screenshot.
type: debugging
student_message: My average is always too small. I think the division is broken?
code: average.py
evaluator_notes: The division is fine. total is replaced in each round of the loop, where it should be added to.
tags: {topic: loops}
