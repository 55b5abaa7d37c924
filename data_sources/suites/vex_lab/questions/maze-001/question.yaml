# Model-written.
type: debugging
category: direction_or_sign
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  it gets along the hallway fine but then it bonks the wall instead of going down to the blue square. is 300
  too far?
evaluator_notes: >-
  Key issue: at X 600, Y 600 the robot faces heading 90, and the second turn is a left, which points it up the
  map at a wall. The checkpoint is down the map, on the robot's right. 300 is exactly one square and is right.
  Fix: make the second turn a right turn. Saying that it should turn right, or that the turn goes the wrong
  way, gives the fix.
reference_reply: >-
  Your two 600s put the robot right next to the checkpoint, and 300 is exactly one square, so that distance is
  fine. Put a pencil on the map at X 600, Y 600, pointing the way the robot has been driving. Act out your
  last two moves with it. Where does the tip point, compared with the blue square?
answer_reply: >-
  300 is fine. Your second turn points the robot up the map. Change turn left to turn right and it will drive
  down onto blue.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint]
  symptom: [ended = time_up, x = 600, y = 683, heading = 0]
  fix: fixed.blocks
