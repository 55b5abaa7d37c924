# Model-written.
type: debugging
category: variable_setup
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  The idea is spin, remember the closest trash, go get it, 6 times. First one works every time. After that it
  mostly drives to empty sand, sometimes right into the coral, and the console repeats the same number. It's
  gotta be the "and don't wait", my friend says that block always causes bugs, it's skipping the sweep. Should
  I turn it off? yes or no
evaluator_notes: >-
  Key issue: nearest is set to 3000 once, before the loop. Later sweeps update it only for a reading closer
  than the best ever, so the robot usually repeats the old heading and distance, toward a piece that is gone.
  The don't wait is needed and right: it lets the loop read during the spin, and without it no readings would
  be taken. The sweep runs in full each time. Fix: set nearest to 3000 at the start of each sweep. Saying so
  gives the fix; saying that the old record carries over spells out the cause.
reference_reply: >-
  No, keep it. That's what lets you take readings during the spin, and it's a clever use of it. The repeating
  number you spotted is the better lead. Say the first sweep found trash at 500 and you collected it, and now
  the closest piece is 900 away. Trace the second pass by hand, writing nearest and aim at each step. Where
  does the robot go, and why?
answer_reply: >-
  No, leave don't wait on. Nearest keeps its old value, so farther pieces never beat it. Move set nearest to
  3000 to the top of sweep.
proof:
  playground: reef
  goal: [ended = finished, trash >= 5, rows = 6]
  symptom: [trash <= 4]
  fix: fixed.blocks
