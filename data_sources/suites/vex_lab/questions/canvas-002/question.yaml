# Model-written.
type: debugging
category: loop_boundary
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I did the math for a pentagon (360 divided by 5 is 72) and I got one really long line and then a little
  twitch at the end. Was it not 72?
evaluator_notes: >-
  Key issue: the turn sits after the repeat, so five drives join into one 850 mm line and the robot turns
  once. 72 and 5 are right. Fix: put the turn inside the repeat. Asking what would happen with the turn inside
  gives the fix. Saying that only the drive is repeated spells out the cause.
reference_reply: >-
  Your math is right, 72 makes a pentagon. That twitch is a good clue. Follow your blocks with a finger and
  write D each time the robot drives and T each time it turns. How does your string of letters compare with
  the one for walking around a pentagon?
answer_reply: >-
  72 is correct. The turn is below the repeat, so it happens once. Drag it inside, under the drive.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [lines = 1, height = 850, turned = 72]
  fix: fixed.blocks
