# Model-written.
type: debugging_iterative
category: timer
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  The frame should be 800 wide with the star in the middle but it's way too skinny on the right. I tried 900
  and 800 and get the SAME frame. It's a perfect rectangle and nowhere near a wall. The wide variable is
  corrupted, tall works fine. I'm about to delete it and remake it.
evaluator_notes: >-
  Key issue: two settings meet. Setup gives every move a 2 second timeout, and star leaves the velocity at
  30%, about 300 mm a second, so any drive ends at about 593 mm. The 500 mm sides fit, and both long sides are
  cut alike, so the frame closes. The variable and the 400 mm move are right. Fix: restore the velocity after
  star, or lengthen or remove the timeout. Any of those gives the fix; saying that slow drives run out of time
  spells out the cause.
reference_reply: >-
  Getting the same frame twice is irritating, but it's excellent evidence. Don't remake wide, because it holds
  just what you typed. Follow the program from the top, into each My Block, and keep a list of every
  drivetrain setting as it stands when the frame begins. Using that list and the speeds in the assignment,
  predict how the first long side goes, second by second. Where does it end?
answer_reply: >-
  Wide is fine. Star leaves the speed at 30%, and the 2 second timeout cuts off drives at about 593 mm. Set
  drive velocity back to 100 at the end of star.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [width = 593, height = 500, collisions = 0]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [width = 593]
