# Model-written.
type: debugging_iterative
category: nested_loops
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  My pretend printer has ink for exactly 6 stamps and then it should quit. First try it did 14. I changed = 0
  to < 1 and now it does 8, and the extra 2 are red. So I'm getting closer! Each stamp is 400 and I have 2 too
  many so it needs to be < 801, right? Just say yes
evaluator_notes: >-
  Key issue: break leaves only the inner repeat. The outer one starts rows three and four, and each draws one
  stamp before the test is reached again. The subtraction, the broadcast and the limit are right: the first
  break comes after exactly six. With < 801 the first row ends at four stamps and the other rows add one each,
  making seven. Fix: also leave the outer loop, or stop the project, or test before each stamp. Any of those
  gives the fix; saying that break leaves only one loop, or that the test comes after the stamp, spells out
  the cause.
reference_reply: >-
  Going from 14 to 8 is real progress, but I can't say yes: < 801 would give you 7. The red is a handy clue,
  because it shows your test fired right after stamp 6, just when it should. Put your finger on the break at
  that moment and follow the program, one block at a time, until the pen touches down again. What route did
  your finger take, and where did you want it to go?
answer_reply: >-
  No. Break only leaves the inner repeat, so each later row stamps once. After the inner repeat, add another
  if ink < 1 then break.
proof:
  playground: canvas
  goal: [drawing = fix, ended != time_up]
  symptom: [lines = 32, var ink = -800]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [lines = 56]
    - code: wrong_idea.blocks
      symptom: [lines = 28]
