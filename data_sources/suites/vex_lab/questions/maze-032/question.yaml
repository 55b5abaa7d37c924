# Model-written.
type: optimization
category: efficiency
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My solver works on any maze and it's only 10 blocks or so, which I'm proud of. But it takes 17 seconds and
  someone else's left hand one takes 11 on the same path at the same speeds. I don't want to just type in the
  route, that's cheating. Is shorter code slower?
evaluator_notes: >-
  Key issue: the program works, but finds out whether the left is open by turning to look, on every square,
  and turning back when it is a wall. That is 28 needless quarter turns, about 6 s. The length of the code
  does not matter, and the velocities are at their limit. Improvement: read leftdistance first, and turn left
  only when it is open. Naming that sensor for the job, or saying to turn only when open, gives it. Saying
  that it wastes time turning left and back on each square spells out the cause.
reference_reply: >-
  Be proud, that's a very compact left-hand rule. The length of the code doesn't set the time, though. Watch
  just the first hallway, from the start to the top, and tally every move the robot makes. Then cross out any
  that you wouldn't need if you were walking it. What were those moves for, and how else could the robot get
  the same thing?
answer_reply: >-
  It turns left to look on every square, then turns back. Check leftdistance > 200 first, and only turn left
  when that's true.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0, seconds < 12, driven = 6600]
  symptom: [zone = exit, turned = 4050, seconds > 16]
  fix: fixed.blocks
