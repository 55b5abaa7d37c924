# Model-written.
type: debugging
category: broadcast_timing
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I counted 22 moves on the screen twice and the odometer says 16. I have two when I receive moved stacks, so
  they must be taking turns stealing the message from each other. Or it loses count while it's spinning round
  in the dead ends. Which one is it? I even put a 2 second wait at the end so it could catch up.
evaluator_notes: >-
  Key issue: a broadcast restarts a receiver that is still running. Blink takes 0.8 s before the count, and a
  straight move takes about 0.6 s, so whenever the robot goes on without a turn the count is never reached.
  That happens six times: three in the first hallway, and once each along Y 600, Y 900 and the last hallway.
  Moves followed by a turn leave over a second and are all counted, those in the dead ends included. Both
  receivers get every message. Nothing is queued, so the last wait rescues only the last move. 22 is right.
  Fix: count before blink, shorten blink, use broadcast and wait, or count in the main loop. Naming any gives
  the fix. Saying that the next message restarts the stack before it counts spells out the cause.
reference_reply: >-
  Counting twice was worth it, because 22 is right. It's neither of those: both stacks get every message, and
  the dead ends count fine. Try the very first hallway, where the robot makes four moves in a row. Draw a
  timeline, using the speed in the assignment to mark when each moved is sent. Under it, draw what the
  odometer stack is doing. Where is that stack when each message arrives?
answer_reply: >-
  Neither. On straight stretches the next broadcast restarts the stack during blink, before it counts. Move
  change odometer by 1 above blink.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, var odometer = 22, printed has 22]
  symptom: [zone = exit, var odometer = 16, driven = 6600]
  fix: fixed.blocks
