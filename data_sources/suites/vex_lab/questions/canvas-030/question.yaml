# Model-written.
type: debugging
category: leftover_state
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I want three tents in a row. One tent is perfect so it can't be the My Block. But they come out in a sort of
  triangle, with one way down below. Is 300 too far?
evaluator_notes: >-
  Key issue: tent turns only twice, so it closes the triangle but leaves the robot at heading 210 instead of
  90. The next move and tent start from that direction. 300 is fine. Fix: a third left 120, or turn to heading
  90 after each tent. Either gives the fix; saying that it ends facing another way spells out the cause.
reference_reply: >-
  Your tent really is a perfect triangle, and 300 leaves a nice gap. A picture doesn't show everything a My
  Block does, though. Trace one tent on paper, and draw an arrow for the robot just before it starts and
  another just after it ends. Where will the 300 mm drive take it from there?
answer_reply: >-
  The tent leaves the robot facing the wrong way. Add one more turn left for 120 degrees at the end of the
  definition.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [lines = 9, x = -300, y = 0]
  fix: fixed.blocks
