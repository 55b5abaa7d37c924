# Model-written.
type: debugging
category: set_or_change
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Constellation. Stars 1 and 2 land exactly on their coordinates so hop is proven to work. Stars 3 and 4 are
  the ones with minus signs and they're both in the wrong place. So drive forward can't handle negatives. I
  need an if that uses reverse when it's negative, can you write it for me
evaluator_notes: >-
  Key issue: hop adds the goal to nowX and nowY instead of storing it. From 0 that comes to the same, so two
  stars land correctly; after the second the variables say 400, 300 while the robot is at 300, 200. Stars 3
  and 4 land at -200, 200 and -700, -500. The minus signs are a coincidence: negative drives go backward
  correctly, and the proposed if would change nothing. Fix: set both variables, or use the position blocks.
  Either gives the fix; saying that the goals are being added up spells out the cause.
reference_reply: >-
  Checking every star against its coordinates was thorough. I won't write that if, because drive forward
  already backs up for a negative and your stars wouldn't move. Two good landings don't prove all of hop,
  either. Make a table with a row per star: where the robot really is, and what nowX and nowY hold just after
  that hop. In which row do they first disagree, and how did that happen?
answer_reply: >-
  Negatives work already. At the end of hop, use set nowX to goalX and set nowY to goalY instead of the change
  blocks.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [x = -700, y = -500]
  fix: fixed.blocks
