# Model-written.
type: debugging_iterative
category: blocking_move
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  my right hand solver never gets to blue, it just does laps of the left side. it does take the other right
  turns so the rule is fine. i figured it was going too fast for the side sensor so i went from 100 to 60,
  same thing. should i go even slower or is 400 too big for that one opening
evaluator_notes: >-
  Key issue: the side sensor is read only between moves, and the two-square move carries the robot through X
  0, Y 600 without a test. Going up, it is at Y 300 with 1050 mm ahead and goes straight to Y 900. Coming down
  it does stop there, but the opening is then on its left. Speed plays no part. 400 is fine: that opening
  would read 750, and the smallest reads 450. Don't wait followed by wait until drive is done acts like an
  ordinary drive for, and is harmless. Fix: always go one square, or test the side during the long move.
  Naming either gives the fix. Saying that go 2 skips the junction spells out the cause.
reference_reply: >-
  Dropping the speed was a fair test, and getting the same laps rules speed out. 400 is fine too, since that
  opening would read 750. Start with the robot at X 0, Y 300, facing up the map, and trace the loop by hand,
  drawing a dot on the map each time it asks rightdistance. Keep going until it turns. Where are your dots,
  compared with the opening it needs?
answer_reply: >-
  Neither. From Y 300 the go 2 branch jumps to Y 900, so it never looks right at Y 600. Change go 2 to go 1.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0]
  symptom: [ended = time_up, visited lacks checkpoint, collisions = 0, x <= 310]
  seconds: 90
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
