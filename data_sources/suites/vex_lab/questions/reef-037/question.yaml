# Model-written.
type: debugging
category: leftover_state
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My mower's up lanes are perfect, they hit 800 every single time. The down lanes all stop early at -583.2 and
  should be -800. Both use the same variable, so reverse has to be weaker than forward. How much extra do I
  add to the reverse to make up for it? I calculated 216.8 but want to be sure.
evaluator_notes: >-
  Key issue: two settings interact. Scoot leaves the drive velocity at 70%, at which 1600 mm needs about 2.3
  seconds, and the 2 second timeout ends every lane after the first at 1383 mm. The later up lanes are just as
  short, but start from -583.2 and so still end at 800. Reverse is not weaker, and adding 216.8 changes
  nothing, as the timeout ends the move. The remainder test and reversing at heading 0 are right. Fix: restore
  100% after scoot, or lengthen or remove the timeout. Naming one gives the fix; saying that the slower lanes
  time out spells out the cause. A reply must not agree that the up lanes are all full length.
reference_reply: >-
  Your subtraction is right, and printing Y was a great move, but reverse is as strong as forward and the
  extra 216.8 won't help. Make a table for lanes 1, 2 and 3: starting Y, ending Y, how far it really went, and
  the drive velocity at that point in your program. Use 50% being about 500 mm a second to add how long each
  lane drove. Is lane 3 really perfect, and what in your setup could explain that last column?
answer_reply: >-
  Don't add anything. Scoot leaves the speed at 70%, so the 2 second timeout cuts every later lane short. Set
  drive velocity back to 100% at the end of scoot.
proof:
  playground: reef
  goal: [ended = finished, y = -800, x = 750, driven > 11500]
  symptom: [ended = finished, y = -583, x = 750]
  seeds: 4
  fix: fixed.blocks
