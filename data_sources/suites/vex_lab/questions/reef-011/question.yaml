# Model-written.
type: debugging
category: loop_count
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My plan is a star pattern, go out and back from the center all the way around like pizza slices. It works
  but it quits early and never cleans the upper left part.
evaluator_notes: >-
  Key issue: six spokes 45 degrees apart cover headings 0 to 225, so those at 270 and 315 are never driven.
  The out and back is right. Fix: repeat 8 (or turn 60 with six spokes). Giving either number, or the sum 360
  / 45, gives the fix.
reference_reply: >-
  Going out and back the same 700 mm is neat, because it puts you at the center for every slice. Draw a
  circle, and add one line for each trip your loop makes, labelled with the heading the robot has on that
  trip. The first is 0. When you run out of trips, how much pizza is left, and which of your numbers decided
  that?
answer_reply: >-
  6 turns of 45 is only 270 degrees. Change repeat 6 to repeat 8 to go all the way around.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = 0, driven = 12000, turned >= 315]
  symptom: [ended = finished, driven = 9200, turned = 270]
  fix: fixed.blocks
