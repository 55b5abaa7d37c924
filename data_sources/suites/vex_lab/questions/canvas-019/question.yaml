# Model-written.
type: debugging_iterative
category: variable_setup
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  There should be five diamonds that get bigger. I only saw one so I figured growing by 20 was too small to
  see, and made it 100. Still one. Can My Blocks not see variables?
evaluator_notes: >-
  Key issue: reach is set to 100 at the top of every pass, which undoes the change before the next diamond.
  Five equal diamonds overlap. My Blocks can read variables, and the step size was never the trouble. Fix: set
  reach once, before the repeat. Saying to move it gives the fix; saying that it is reset each time spells out
  the cause.
reference_reply: >-
  Trying a bigger step was a sensible test. My Blocks can see variables, and yours must, or it would drive 0
  and draw nothing. Draw a box labeled reach and go through two full passes of the repeat 5, rubbing out and
  rewriting the number whenever a block touches it. What's in the box as each diamond starts?
answer_reply: >-
  They can see it. Set reach to 100 is inside the loop and resets it. Move that block above the repeat.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [drawn = 2000, var reach = 200]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [drawn = 2000]
