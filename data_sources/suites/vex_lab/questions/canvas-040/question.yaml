# Model-written.
type: debugging
category: branch_order
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  checkerboard, red and blue, no two of the same next to each other. all 12 are red. i know why, its cause you
  cant change color while the pen is down. but theres like 3 min left so tell me thats the only problem and
  ill move the block
evaluator_notes: >-
  Key issue: two bugs. (1) In flip the first if makes shade 2 and the second at once makes it 1 again, so tile
  only ever sees 1. (2) Hidden by that: a row has four tiles, an even number, so a working flip starts every
  row red and gives stripes. Color can change with the pen down, and the two ifs in tile are harmless. Fix:
  if-else in flip, and one more flip after each row. Naming either gives a fix; saying that the second if
  undoes the first spells out the cause. A reply must not promise that one edit makes a checkerboard.
reference_reply: >-
  Three minutes is a squeeze, so don't spend it moving that block: color can change with the pen down. Your
  grid is spaced just right. Draw the 12 tiles on paper and, reading every block of flip in order each time it
  runs, write in the shade each tile gets. Where does it first differ from a checkerboard? Keep the grid for
  your next version, since there's more than one thing to catch.
answer_reply: >-
  The pen isn't it. Make flip one if-else, because its second if undoes the first. Then add one more flip
  after each row, or you'll get stripes.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [colors = red, lines = 48]
  fix: fixed.blocks
  also_fails:
    - code: half_fixed.blocks
      symptom: ["colors = red, blue", drawing != fix]
