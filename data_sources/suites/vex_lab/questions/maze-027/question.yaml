# Model-written.
type: debugging
category: loop_boundary
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It solves the maze and turns right a bunch of times, but at the end it says right turns: 0. Not even 1! So
  the change block never runs, even though it's right next to the turn that does run. How is that possible
evaluator_notes: >-
  Key issue: set rights to 0 is inside the loop, so each pass wipes the count. The change block runs at all 11
  right turns. The last pass is a straight move, which is why the result is 0 and not 1. The wall following is
  right. Fix: move the set above the loop. Saying to move or remove it gives the fix. Saying that it is reset
  on every pass spells out the cause.
reference_reply: >-
  You're right to be suspicious: if the turn runs, the change next to it does too. So a 0 at the end must have
  another explanation. Trace the last two passes of the loop, starting at X 600, Y 1200, facing up the map,
  and write down rights after every single block. What story do those numbers tell?
answer_reply: >-
  The change does run, but each pass sets rights back to 0. Move set rights to 0 above the repeat until.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, var rights = 11, printed has 11]
  symptom: [zone = exit, var rights = 0]
  fix: fixed.blocks
