# Model-written.
type: debugging
category: competing_stacks
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  In the first dead end it only turns part of the way around and then drives into the wall at a slant. The 90s
  before that are fine. Turn velocity 100 is too much for a big turn and it loses grip. I know that's it, it
  happens on my RC car. Just tell me the fastest turn velocity that's safe.
evaluator_notes: >-
  Key issue: the brake stack runs whenever a wall comes near FrontEye, during turns too. It stops the robot at
  X 263, Y 263 in the dead end. In the 180 the eye loses the end wall as it sweeps across the corner and then
  finds the side wall, so stop driving cancels the turn after about 42 degrees, and the main stack drives on
  at a slant. The earlier 90s never lose a wall and find another. Nothing loses grip, and it fails the same
  way at 30%. The choices in pick a way are right, and the bumper stacks are harmless. Fix: take stop driving
  out, or keep it from acting during turns. Naming either gives the fix. Saying that the brake interrupts the
  turn spells out the cause.
reference_reply: >-
  Seeing that the 90s work and the 180 doesn't narrows it down well. I'd give you a number if one helped, but
  unlike your RC car, this robot never loses grip. Slow turns do make a handy slow motion, though. Watch a run
  at 30, with a print of saves added where it gets counted. What is the robot in the middle of doing as each
  number appears?
answer_reply: >-
  It is the brake. During the 180 the eye loses one wall and finds the next, and stop driving cancels the
  turn. Remove stop driving from that stack.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0]
  symptom: [ended = time_up, collisions >= 1, visited lacks checkpoint]
  seconds: 60
  fix: fixed.blocks
  also_fails:
    - code: students_idea.blocks
