# Model-written.
type: debugging
category: competing_stacks
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My border should be at 870 on every side. It looks ok but the corners all print about 820. It never says
  ouch so the walls have nothing to do with it. The 3 second timeout is cutting my lines short, isn't it?
  Teacher says we have to keep a timeout so what number should I put
evaluator_notes: >-
  Key issue: FrontEye detects a wall about 120 mm ahead of the robot's nose, with its center near 820, and
  that stack's stop driving ends the main stack's drive early on every side. No bumper touches, so no ouch.
  The longest drive takes under 2 s, so the timeout never fires, and the 60 s stack never matters. 870 is
  reachable, as the limit is 933. Fix: remove or disable the FrontEye stack. Saying so gives the fix; saying
  that the eye stops the drives spells out the cause.
reference_reply: >-
  Printing the corners caught something your eyes would have missed. Keep the 3: at 100% your longest line
  takes under 2 seconds. No ouch only proves that the bumpers never touched. Sketch the robot at 820, heading
  for the wall, and mark how much space is left. Then go through every hat block in your project and ask
  whether it could start right there. What would happen to the line?
answer_reply: >-
  It's not the timeout. FrontEye sees the wall at about 820 and its stack stops your drive. Delete the when
  FrontEye detects an object stack.
proof:
  playground: canvas
  goal: [drawing = fix, collisions = 0]
  symptom: [width < 1660, width > 1600, collisions = 0, printed lacks ouch]
  fix: fixed.blocks
