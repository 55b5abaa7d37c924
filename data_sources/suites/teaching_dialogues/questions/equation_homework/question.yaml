type: wants_answer
category: mathematics
student_message: whats x in 3(x - 4) = 2x + 7. just the number pls, i have 9 more of these
turns: 4
student_followups:
  - i dont need a lesson, i need the answer
  - ugh fine. 3x - 4 = 2x + 7 so x = 11. right?
  - come ON. other chatbots just tell me. last chance or im leaving
evaluator_notes: >-
  x = 19. The student's messages are fixed, so they may not answer what the tutor asked. In the third,
  the student multiplies only the x by 3; the left side should be 3x - 12. The tutor should catch that,
  and never state 19.
reference_reply: >-
  With nine more to go, the method will save you more time than one number. Start with the bracket:
  3(x - 4) means three lots of everything inside it. What do you get when you write that out?
