# Model-written.
type: debugging
category: branch_order
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Blue in the middle, green once the lines are over 200, red once they're over 500. I get no red at all. I
  guess my spiral doesn't get to 500, should I repeat more?
evaluator_notes: >-
  Key issue: any arm over 500 is also over 200, and only the first true branch runs, so red is unreachable.
  The last six lines, 520 to 720 mm, are long enough already. Fix: test 500 first, or limit the green test.
  Telling them to reorder gives the fix; saying that green catches those lengths first spells out the cause.
reference_reply: >-
  Your blue and green switch at just the right place. More repeats won't bring red, because your last line is
  already 720 long. Pretend arm is 720 and walk through the if block from the top, the way the robot does.
  Which questions get asked, and what color do you come out with?
answer_reply: >-
  Anything over 500 is also over 200, so green always wins. Put the 500 test with red first, and the 200 test
  second.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: ["colors = blue, green", var arm = 760]
  fix: fixed.blocks
