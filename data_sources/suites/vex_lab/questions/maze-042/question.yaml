# Model-written.
type: debugging
category: luck
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  About half the time it wins, and the other half it parks ONE square before the red and says run over. I know
  why, the down eye sticks out in front so it sees the red early when righty has it a little too far forward.
  lefty is the one I wrote and righty is my partner's weird one. How far should I make it scoot at the end?
evaluator_notes: >-
  Key issue: with coin 2 the right-hand route takes 26 moves, because it goes in and out of dead ends and so
  repeats squares, and battery runs out after 25, at X 900, Y 1200. The left-hand route takes 22 and wins.
  Righty is a correct right-hand rule, and keeps the robot on the squares' centers. The down eye is only 40 mm
  ahead and is 110 mm short of red. A scoot would hide the fault, and push winning runs toward the wall. Fix:
  start battery at 26 or more, or drop its test. Saying to raise it gives the fix. Saying that the battery
  runs out on righty's longer route spells out the cause.
reference_reply: >-
  Noticing that it parks on the same square each time is a strong clue. The eye is only 40 mm ahead, though,
  so it can't see red from there, and righty keeps the robot centered. Before adding a scoot, make the end of
  the program print every value that your repeat until depends on, plus coin. Run until you have a win and a
  loss. What's different, and how does the map explain it?
answer_reply: >-
  It isn't seeing red. Righty's route takes 26 moves because of backtracking, and battery runs out at 25.
  Start battery at 40.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0, driven > 6000]
  symptom: [ended = finished, x = 900, y = 1200, var battery = 0]
  shows: sometimes
  fix: fixed.blocks
