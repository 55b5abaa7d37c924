# Model-written.
type: debugging_iterative
category: units_or_scale
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  It turns too early and hits the wall, it needs to go one more square first. So I doubled the 50 to 100 so it
  goes twice as far. Same exact spot!! just faster
evaluator_notes: >-
  Key issue: velocity sets how fast the robot goes, and a drive for covers its stated distance at any speed.
  Both attempts turn at Y 300 and meet the wall at X 83. The student is right that one more square is needed.
  Fix: 600 mm in the first drive. Giving 600, or saying to change that block's distance, gives the fix.
reference_reply: >-
  You're right that it needs one more square, and your experiment taught you something: doubling that number
  changed how fast it went, and not how far. List every number that the robot uses before its first turn,
  along with the unit beside it. What does each one control, and what should it be to reach your hallway?
answer_reply: >-
  Velocity only changes speed. Change the first drive from 300 mm to 600 mm.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint]
  symptom: [ended = time_up, x = 83, y = 300]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
