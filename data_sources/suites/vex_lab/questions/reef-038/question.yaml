# Model-written.
type: debugging
category: leftover_state
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Three lookout spots: (300,-400), (-300,0), (300,400). First one is dead on. Then it goes totally the wrong
  way and ends up way over on the right in the blue. Spot 2 is the first one with a negative X so travel can't
  handle driving a negative distance. I need an if for negatives, I just don't know where it goes. Tell me
  where?
evaluator_notes: >-
  Key issue: lookout sets the drive heading to 0 while the robot really faces 90, so after each lookout every
  turn to heading points a further 90 degrees clockwise. It visits (300, -400), (700, 600) and (1100, 800).
  Negative distances work, and travel and the lists are right; the very first wrong move is a positive 400.
  Resetting the rotation is needed for the spin and does no harm. Fix: delete set drive heading, or face true
  0 before it. Saying so gives the fix; saying that lookout redefines which way 0 is spells out the cause.
reference_reply: >-
  Landing dead on spot 1 shows your subtraction idea works. I won't place that if, because negative distances
  already drive backward just fine. Catch the first wrong move instead. In travel, right after turn to heading
  0, print drive heading and position angle, which is the way the robot really faces, with a row for each.
  Compare the pair on trip 1 with the pair on trip 2. What ran in between that could explain it?
answer_reply: >-
  Negatives are fine. Set drive heading to 0 in lookout changes which way heading 0 points. Delete that block
  and keep the rotation one.
proof:
  playground: reef
  goal: [ended = finished, x = 300, y = 400, rows = 3, turned > 1000]
  symptom: [x > 600, rows >= 2]
  seeds: 4
  fix: fixed.blocks
