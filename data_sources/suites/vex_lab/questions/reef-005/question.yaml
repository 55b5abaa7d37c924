# Model-written.
type: debugging
category: units_or_scale
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  800 goes to the middle fine. then 600 should be SHORTER but it goes way farther and dies. makes no sense
evaluator_notes: >-
  Key issue: the second drive is 600 inches, over 15 metres, and the first is in mm. The turn is right. Fix:
  choose mm in the second drive. Pointing out the word inches, or saying that the units differ, leaves only
  the edit.
reference_reply: >-
  You're right that it shouldn't go farther, and you've already narrowed it down to one drive, which helps a
  lot. Read your two drive blocks out loud, one after the other, every single word from left to right. From
  what you read, how long would each trip be in real life?
answer_reply: >-
  Your second drive block is set to inches. Click that dropdown and pick mm.
proof:
  playground: reef
  goal: [ended = finished, x = 600, y = 0]
  symptom: [ended = crashed, y = 0, heading = 90]
  fix: fixed.blocks
