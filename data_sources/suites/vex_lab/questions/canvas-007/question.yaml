# Model-written.
type: debugging
category: move_replaced
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  im making a lowercase n, 400 tall and 200 across, but it skips the across part and comes back down the same
  line. i DO have a drive block there
evaluator_notes: >-
  Key issue: the middle block is a plain drive forward, which goes straight on to the turn, and the turn
  replaces it before the robot moves. Fix: drive forward for 200 mm there. Telling them to give it a distance
  gives the fix. Saying that the turn cuts it off spells out the cause.
reference_reply: >-
  You do have one, and it's in the right spot between the turns. You also have two drives that work, so use
  them as a model. Compare all three, and for each one finish this sentence using only what's on the block:
  "The program goes on to the next block when..." What do you notice?
answer_reply: >-
  Plain drive forward doesn't wait, so the turn cancels it. Replace it with drive forward for 200 mm.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [width = 0, driven = 800]
  fix: fixed.blocks
