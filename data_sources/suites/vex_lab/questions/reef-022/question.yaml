# Model-written.
type: debugging
category: my_block_inputs
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  my leg block is meant to face a direction then drive. should be up 1000, right 500, down 300. instead it
  spins like a fidget spinner and barely moves. is turn to rotation the wrong kind of turn
evaluator_notes: >-
  Key issue: the definition takes distance d first and rotation r second, but every call gives the direction
  first. So it turns to 1000, 500 and 300 and drives 0, 90 and 180 mm. Turn to rotation suits this route. Fix:
  swap the numbers in each call, or the inputs in the definition. Saying that they are swapped or in the wrong
  order leaves only the edit.
reference_reply: >-
  One My Block for all three legs is tidy, and turn to rotation is fine for this route. Take just your first
  call, leg 0 1000. Copy the definition onto paper, starting with its top line, and write the number each
  input receives everywhere that input's name appears. Read your two filled-in blocks aloud. What is the robot
  being told?
answer_reply: >-
  Your block takes distance first and rotation second. Use leg 1000 0, leg 500 90 and leg 300 180.
proof:
  playground: reef
  goal: [ended = finished, x = 500, y = -100, driven = 1800]
  symptom: [ended = finished, driven = 270, turned > 700]
  fix: fixed.blocks
