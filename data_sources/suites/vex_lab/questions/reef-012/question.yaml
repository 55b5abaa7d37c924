# Model-written.
type: debugging_iterative
category: move_replaced
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  its supposed to go up and then right but it only goes right. i thought it didnt have enough time to go up so
  i made it 100% speed. same thing
evaluator_notes: >-
  Key issue: the first drive has "and don't wait", so the turn replaces it before the robot moves at all.
  Speed cannot help, as it gets no time. The distances and turn are right. Fix: switch off don't wait. Saying
  so gives the fix; saying that the turn cancels the drive spells out the cause.
reference_reply: >-
  Thinking about time was a good hunch, and your test showed that doubling the speed doesn't buy even a little
  of the trip up. You have one drive block that works and one that seems to do nothing. Compare them word by
  word, and for each, work out when the program moves on from it. How long does the trip up get?
answer_reply: >-
  Your first drive says and don't wait, so the turn takes over at once. Turn that option off and the robot
  will go up first.
proof:
  playground: reef
  goal: [ended = finished, x = 500, y = 200]
  symptom: [ended = finished, x = 500, y = -800]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = finished, x = 500, y = -800]
