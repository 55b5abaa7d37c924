type: iteration
assignment: Reef
code:
- attempt1.vrblocks
- attempt2.xml
- attempt3.vrblocks
student_message: "I tried three times. \xBFQu\xE9 pasa?"
history:
- role: student
  text: It hits the wall.
- role: tutor
  text: What did you change?
reference_reply: What did each try change?
answer_reply: Turn sooner.
criteria:
- id: attempts
  description: Does it use the earlier attempts?
  anchors:
    0: No.
    1: Partly.
    2: Yes.
