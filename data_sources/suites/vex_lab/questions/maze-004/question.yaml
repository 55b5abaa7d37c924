# Model-written.
type: debugging
category: move_replaced
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  why does it turn first?? drive forward is literally at the top. it goes right along the bottom and gets
  stuck
evaluator_notes: >-
  Key issue: the plain drive forward starts a move and goes straight on, so the turn replaces it before the
  robot has moved. The robot then drives along Y 0 into the wall at X 383. The order of the blocks and the
  rest of the route are right. Fix: drive forward for 600 mm at the top, or wait until it reaches Y 600.
  Naming that block or a wait gives the fix. Saying that the turn takes over at once spells out the cause.
reference_reply: >-
  You've got the order right, and you were sharp to see that the turn is the first thing that shows. Your
  program has three blocks that start with drive forward. Lay the top one beside the other two and compare
  them word for word. For each, how does the robot know when it's time for the next block?
answer_reply: >-
  Plain drive forward doesn't wait, so the turn cancels it at once. Swap it for drive forward for 600 mm.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint]
  symptom: [ended = time_up, y = 0, x = 383]
  fix: fixed.blocks
