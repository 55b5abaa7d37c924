type: dialogue
student_message: What is a loop?
materials:
- notes.md
turns: 3
student_followups:
- I don't get it.
student_situation: You are new to this.
