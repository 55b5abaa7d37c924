# Model-written.
type: debugging
category: heading_or_turn
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  the first turn works and the second one is the EXACT same block (i duplicated it) and it does nothing. robot
  just rams the wall. glitch?
evaluator_notes: >-
  Key issue: turn to heading faces a fixed compass direction. The robot already faces 90 at the second one, so
  it does not turn and drives into the wall at X 683. It is no glitch, and duplicating did no harm. Fix: turn
  to heading 180, or turn right for 90 degrees. Naming either gives the fix. Saying that it already faces 90
  there spells out the cause.
reference_reply: >-
  Noticing that two identical blocks act differently is a useful clue, and it's no glitch. Turn to heading
  works like a compass. Sketch your route, and at each of the two corners write the heading the robot has as
  it arrives and the heading it needs as it leaves. How do those match up with your two turn blocks?
answer_reply: >-
  The robot already faces heading 90, so the second block has nothing to do. Change that one to turn to
  heading 180.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint]
  symptom: [ended = time_up, x = 683, y = 600, turned = 90]
  fix: fixed.blocks
