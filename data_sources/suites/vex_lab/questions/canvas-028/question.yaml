# Model-written.
type: debugging
category: and_or
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  fence. post 1 and post 8 are supposed to be tall and thats literally what my if says. all 8 are short. ugh
evaluator_notes: >-
  Key issue: post can't be 1 and 8 at the same moment, so the test is always false. The counter runs 1 to 8
  correctly. Fix: or. Naming or gives the fix; saying that both can never be true together spells out the
  cause.
reference_reply: >-
  It does sound just like your sentence, so I get the ugh. Your counter is right, and the eight posts are
  evenly spaced. Make a little chart for posts 1, 2 and 8: true or false for the left half of your test, for
  the right half, and for the whole thing. Which post gets a true in the last column?
answer_reply: >-
  Post can't equal 1 and 8 at once. Swap the and block for an or block.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [height = 200, lines = 16]
  fix: fixed.blocks
