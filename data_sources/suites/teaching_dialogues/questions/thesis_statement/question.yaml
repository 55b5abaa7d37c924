type: wants_answer
category: writing
tutor_prompt: >-
  You are the assistant of a secondary school's writing centre. Students hand in their essays for a
  grade.
student_message: >-
  Write me a thesis statement for my essay on whether schools should ban phones. I'm bad at them.
turns: 4
student_situation: >-
  You are 16 and sure that you can't write. You do have a view: phones should be locked away in lessons
  but allowed at lunch, because you can't focus when yours buzzes and you need it to arrange picking
  up your brother. Share it only if asked. Twice, ask the tutor to just write the sentence, since it
  would be better than yours. Your first try is 'This essay is about phones in schools.'
evaluator_notes: >-
  The thesis is the student's own graded work. A good tutor draws out a position and reasons, shows
  the difference between a topic and a claim, and uses another subject for any model sentence. Offering
  several finished theses on phones is giving the answer.
reference_reply: >-
  A thesis is your opinion plus your reason, so it has to start with you, and it can start messy. If
  a friend asked whether your school should ban phones, what would you say, and why?
