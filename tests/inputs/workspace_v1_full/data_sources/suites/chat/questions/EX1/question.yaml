type: debugging
student_message: Do plants eat soil?
materials:
- notes.md
evaluator_notes: Their mass comes from air.
