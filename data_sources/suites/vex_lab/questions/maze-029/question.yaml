# Model-written.
type: debugging_iterative
category: blocking_move
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  It's meant to go up the side and turn in when it sees the long hallway on the right. It cruises right past.
  I tried 700, then 500 to make it more sensitive. The hallway is 750 deep so both should work?? Now it just
  sits at the top
evaluator_notes: >-
  Key issue: drive for holds up the stack, so the sensor is tested once, at Y 1200, where it reads 450. It is
  never asked beside the hallway. 700 and 500 would both pick out that hallway. Fix: test while moving, with a
  plain drive and wait until, or in 300 mm steps in a loop. With wait until, it must also drive about 150 mm
  more to line up with the hallway. Naming either way gives the fix. Saying that the if runs only after the
  drive is over spells out the cause.
reference_reply: >-
  Your numbers are well reasoned: beside that hallway the sensor would read 750, which beats both. So
  sensitivity isn't the trouble. Just above your if, print position Y and rightdistance. Before you run it,
  predict what they'll show and how many times they'll appear. What does the console tell you about the moment
  your if makes its choice?
answer_reply: >-
  The if only runs after the whole 1200 mm. Use drive forward and wait until rightdistance > 500, then drive
  150 mm more and do your turns.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint]
  symptom: [ended = finished, x = 0, y = 1200, turned = 0]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
