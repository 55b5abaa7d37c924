type: debugging
student_message: It stops at nine.
assignment: Loops
turns: 2
