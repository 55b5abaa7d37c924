# Model-written.
type: debugging
category: timer
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  The first corner is perfectly square, but at the first dead end it comes out all crooked and starts hitting
  things. The dead end is too skinny to spin in, so it scrapes the wall and that knocks it off. Or it's
  skidding cause I'm at 100. Either way I need to back up before the 180, how many mm should I do
evaluator_notes: >-
  Key issue: the drive timeout of 0.7 s also limits turns. Turn velocity is still 50%, about 200 degrees a
  second, so a 90 takes about 0.45 s and finishes, while the 180 needs about 0.9 s and gives up at about 146
  degrees. The robot leaves X 300, Y 1200 crooked. Walls never hinder a turn, nothing skids, and backing up
  would not help. A 300 mm drive at 100% takes 0.3 s and is fine. The empty branch and the stored readings are
  harmless. Fix: raise or remove the timeout, raise turn velocity, or make two 90 degree turns. Naming any
  gives the fix. Saying that the timeout cuts the 180 short spells out the cause.
reference_reply: >-
  Pinning it to the first dead end is good observing. Backing up won't help, though: this robot can turn even
  when it's touching a wall, and it isn't skidding. Use the speeds in the assignment to work out about how
  long each different move in your loop takes: the drive, a corner and the turn-around. Then read your setup
  with those three times beside you. What stands out?
answer_reply: >-
  It isn't scraping or skidding. The 180 takes about 0.9 seconds and your timeout stops it at 0.7. Set the
  drive timeout to 2 seconds.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0, var deadEnds = 2]
  symptom: [ended = time_up, collisions >= 3, visited lacks checkpoint]
  seconds: 40
  fix: fixed.blocks
