# Model-written.
type: debugging
category: stale_value
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  its supposed to take little steps until its past 600 but it steps all the way into the coral. i checked the
  > like five times and its the right way around!!
evaluator_notes: >-
  Key issue: myY stores the position once, as -800, and is never updated, so the loop's test never comes true.
  The > is right, the steps are small enough, and the trash print is harmless. Fix: set myY again inside the
  loop, or test position Y itself. Saying either gives the fix; saying that myY stays at -800 spells out the
  cause.
reference_reply: >-
  Five checks is a lot of patience, and you're right: the > faces the correct way. So look at what it is
  comparing. Inside the loop, print myY and set the cursor to the next row. Before you run it, write down the
  first four numbers you expect. How do they compare with what shows up as the robot moves?
answer_reply: >-
  myY is saved once and stays -800. Add set myY to position Y inside the loop, after the drive.
proof:
  playground: reef
  goal: [ended = finished, zone = sand, y = 620 +- 60, printed has far enough]
  symptom: [ended = crashed, var myY = -800]
  fix: fixed.blocks
