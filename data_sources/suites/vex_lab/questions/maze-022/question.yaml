# Model-written.
type: debugging
category: my_block_inputs
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  my move block works for the first two, then on the third it goes over the blue and sticks on the wall and
  never turns. thats the first one with a minus so i guess you cant put minus numbers in a my block?
evaluator_notes: >-
  Key issue: the drive in the definition is 2 * 300 and never uses squares. The first two calls happen to ask
  for 2. The third also tries 600 mm, meets the wall at Y 217 and never finishes, so its turn is never
  reached. Negative inputs work, and all ten calls are right. Fix: squares in place of the 2. Naming that
  gives the fix. Saying that squares is ignored or that it always drives 600 spells out the cause.
reference_reply: >-
  Good job narrowing it to the third move. Minus numbers are allowed, and the robot gets stuck before it even
  reaches that turn. Copy the blocks under define onto paper, and fill them in with the inputs from the third
  move, working out any math. How far does your paper version drive, and how far did you ask for?
answer_reply: >-
  Minus is fine. Your definition always drives 2 * 300. Drag the squares input in where the 2 is.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit]
  symptom: [ended = time_up, x = 600, y = 217, heading = 180]
  fix: fixed.blocks
