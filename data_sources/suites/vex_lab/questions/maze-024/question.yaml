# Model-written.
type: debugging
category: competing_stacks
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It says FOUND IT so it sees the red, and stop driving is right there under it, but the robot keeps going
  anyway and hits the end wall. Does print cancel the block after it or something
evaluator_notes: >-
  Key issue: stop driving does run, but ends only the move under way. The forever stack goes on to its next
  pass and starts another 300 mm drive, which meets the wall at X 1283. Print cancels nothing. The wall
  following and the red test are right. Fix: stop project, or make the driving loop end on red. Naming either
  gives the fix. Saying that the forever stack starts it moving again spells out the cause.
reference_reply: >-
  Using FOUND IT to prove that it sees the red was good reasoning. Print doesn't cancel anything, so stop
  driving does run. Put one finger on each of your stacks, at the block each is on just as the robot reaches
  red. Now move both fingers forward, a block at a time. What orders do the wheels get over the next second?
answer_reply: >-
  Stop driving ends just the current move, and the forever loop starts another. Use stop project in its place.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, printed has FOUND IT, collisions = 0]
  symptom: [ended = time_up, printed has FOUND IT, x = 1283, collisions = 1]
  seconds: 60
  fix: fixed.blocks
