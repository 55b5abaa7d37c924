# Model-written.
type: debugging
category: pen_state
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  i want a trail to the checkpoint like breadcrumbs. i have the pen color AND pen down and theres no trail.
  does the pen not work in the maze
evaluator_notes: >-
  Key issue: move pen down comes after all the driving, and the pen starts up. Setting a color does not lower
  it. The pen works in the maze, and the route is right. Fix: move pen down before the first drive. Telling
  the student to move it gives the fix. Saying that the pen is lowered only after the trip spells out the
  cause.
reference_reply: >-
  The pen does work here, and you've picked the right two pen blocks and a route that lands on blue. Grab a
  real pen and act out your program on paper, one block at a time from the top, doing only what each block
  says. What is on the paper at the end, and why?
answer_reply: >-
  The pen only goes down after the driving is over. Drag move pen down up above your first drive block.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint, drawn = 1500, colors = blue]
  symptom: [zone = checkpoint, drawn = 0]
  fix: fixed.blocks
