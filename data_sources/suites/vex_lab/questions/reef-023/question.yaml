# Model-written.
type: debugging
category: list_index
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  There's 4 things in each list but the robot only does 3 of the moves and says route done. I think lists
  start at 0 like in Python so it's skipping one. Should I set n to 0?
evaluator_notes: >-
  Key issue: repeat until tests before each pass, so it leaves when n becomes 4, before the fourth move. The
  last move is lost, not the first. Lists count from 1 here; n = 0 would end the run with an error. Fix: until
  n > length, or repeat length times. Naming either gives the fix. Saying that the loop exits as n reaches 4
  spells out the cause.
reference_reply: >-
  Keeping directions and distances in matching lists is a strong design. These lists count from 1, unlike
  Python's, so asking for item 0 would stop the run with an error. Trace the loop on paper: each time you
  reach the top, write n, whether the test is true, and which move happens next. Which move is missing from
  your table, and why?
answer_reply: >-
  Keep n at 1. The loop quits when n equals 4, before move 4. Change the test to n > length of dirs.
proof:
  playground: reef
  goal: [ended = finished, x = -600, y = -400, driven = 4400]
  symptom: [ended = finished, driven = 3200, x = -600, y = 800]
  fix: fixed.blocks
