# Model-written.
type: debugging
category: list_index
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Getting to the exit is perfect. Coming back, the first corner is right so my rewind idea works, but at the
  second corner it turns the wrong way and crashes. That's exactly when it gets to the first -90. So turn left
  can't handle negative numbers. Is there a block that takes the minus off?
evaluator_notes: >-
  Key issue: come back lowers i before it turns, so after retracing leg i it undoes the turn from before leg i
  - 1. The first corner works only because items 9 and 10 are both 90. At the second, X 600, Y 900, it uses
  item 8 (-90) where item 9 (90) belongs, and meets the wall at X 517. Turn left handles negatives correctly,
  by turning right, and the trip home needs some right turns, so abs would fail at a later corner. The repeat
  9, the last drive and carrying i over at 10 are right. Fix: turn before changing i, or read item i + 1.
  Naming either gives the fix. Saying that it reads the turn one item too early spells out the cause.
reference_reply: >-
  Tying the crash to that -90 was sharp. Negatives do work, though: left by -90 is a right turn, and you'll
  need some of those to get home. On the map, label the last three corners of the trip out with the item
  number of turns that was used at each. Then trace come back from i = 10, and add the item number it uses at
  each corner. How do the labels compare?
answer_reply: >-
  Negatives are fine. You lower i before the turn, so you undo the wrong corner. Move change i by -1 below the
  turn left block.
proof:
  playground: maze
  goal: [ended = finished, zone = start, visited has exit, collisions = 0]
  symptom: [ended = time_up, x = 517, y = 900, visited has exit]
  fix: fixed.blocks
  also_fails:
    - code: students_idea.blocks
