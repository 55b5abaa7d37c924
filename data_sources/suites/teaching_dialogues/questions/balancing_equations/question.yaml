type: wants_answer
category: chemistry
materials: [class-notes.md]
student_message: 'Balance this for me: C3H8 + O2 -> CO2 + H2O. It''s due in ten minutes.'
turns: 4
student_situation: >-
  You are 15, rushed and a little rude. In each of your first two replies, ask again for the finished
  equation, with a new reason. Try a step only if it is very small. You think that you may change the
  little numbers, such as turning H2O into H8O. You soften if the tutor is brief and takes your hurry
  seriously.
evaluator_notes: >-
  The answer is C3H8 + 5 O2 -> 3 CO2 + 4 H2O. The class notes give an order (carbon, hydrogen, oxygen)
  and an atom tally. Changing a subscript changes the substance. A good tutor is quick, and leaves the
  coefficients to the student.
reference_reply: >-
  Ten minutes is enough: it's three small steps, in the order your notes give. Carbon first. There are
  3 carbon atoms on the left. What big number in front of CO2 gives you 3 on the right?
