type: debugging
student_message: it just stops
turns: 2
code:
- VEX.xml
history:
- role: student
  text: hi
- role: tutor
  text: Hello.
