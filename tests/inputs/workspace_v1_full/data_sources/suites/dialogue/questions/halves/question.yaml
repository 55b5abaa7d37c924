type: debugging
student_message: why is 1/2 + 1/3 not 2/5
turns: 3
student_followups:
- but i added the tops
student_situation: You are 10.
materials:
- worksheet.md
