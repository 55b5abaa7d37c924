type: debugging
student_message: What is an IndentationError?
materials:
- broken.py
