# Model-written.
type: optimization
category: efficiency
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  racing my table to the checkpoint. both speeds are maxed and i take the shortest path and i still lose by
  almost a second. how are they faster than max
evaluator_notes: >-
  Key issue: the program works, but each corner is a 270 degree left turn, where a 90 degree right turn ends
  facing the same way in a third of the time. That wastes about 0.9 s. The velocities and path can't be
  bettered. Improvement: turn right for 90 degrees at both corners. Naming it, or saying to turn the other
  way, gives it.
reference_reply: >-
  You're right that both speeds are maxed and the path is the shortest, so nobody is beating you there. Stand
  up and be the robot at the first corner, doing exactly what your block says. Compare the way you faced
  before with the way you face after. How much moving did that take, and how much did it need?
answer_reply: >-
  Turning left 270 is the slow way to face right. Change both turns to turn right for 90 degrees.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint, seconds < 2.4]
  symptom: [zone = checkpoint, turned = 540, seconds > 2.6]
  fix: fixed.blocks
