# Model-written.
type: debugging
category: stale_value
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It goes into the little dead end by the start, comes back out one square and then just shakes its head right
  left right left forever. The very first right turn works great so my right turn code is good. My partner did
  the sensor in inches and I TOLD him the maze is in mm. Please tell him that's the bug.
evaluator_notes: >-
  Key issue: frontOpen is stored before the right turn and used after it. At X 300, Y 0, facing down the map,
  the right is open and the front is a wall. The robot turns right to face the opening, but frontOpen is still
  false, so it turns left again, forever. The first right turn works by luck, as the start square is open both
  ahead and to the right. Inches are harmless: 10 inches is 254 mm, between a wall's 150 and a gap's 450. Two
  separate ifs are fine with a fresh reading. Fix: scan again after the right turn, test FrontEye directly, or
  drive in the right-turn branch and join the ifs. Naming any gives the fix. Saying that frontOpen is out of
  date spells out the cause.
reference_reply: >-
  You described that head shake really precisely. Your partner is off the hook, though: 10 inches is 254 mm,
  which tells a wall from a gap nicely. Try this together. Start at X 300, Y 0, facing down the map. One of
  you moves a paper robot, and the other reads one pass of the loop and keeps both variables on paper. At each
  if, how does the paper compare with what the robot is facing?
answer_reply: >-
  Inches are fine. frontOpen was stored before the right turn, so it describes the old direction. Run scan
  again just after turning right.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0]
  symptom: [ended = time_up, x = 300, y = 0, driven = 900, collisions = 0]
  seconds: 60
  fix: fixed.blocks
  also_fails:
    - code: students_idea.blocks
