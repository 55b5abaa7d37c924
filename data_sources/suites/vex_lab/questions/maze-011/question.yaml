# Model-written.
type: debugging
category: console_output
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Um my position sensor says 600600300. The whole maze is only like 1500 wide?? How did it get that far
evaluator_notes: >-
  Key issue: three prints, of 600, 600 and 300, run together on one row. The sensor and the route are right.
  Fix: set cursor to next row after each print. Naming that block or option gives the fix. Saying that three
  numbers are stuck together spells out the cause.
reference_reply: >-
  Good instinct to check that against the size of the maze. The robot never went that far, and the sensor is
  fine. Use the map to predict what each of your print blocks should show when the robot gets to it, and write
  the predictions down. What do you notice when you hold them up next to the console?
answer_reply: >-
  That's 600, 600 and 300 squashed onto one row. Add set cursor to next row after each print.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint, "printed = 600, 600, 300"]
  symptom: [zone = checkpoint, printed = 600600300]
  fix: fixed.blocks
