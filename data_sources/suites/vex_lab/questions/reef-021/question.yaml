# Model-written.
type: debugging
category: variable_setup
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Supposed to touch the edge 4 times then say done. The console goes 1 1 1 1 1 forever. My change block must
  be acting like a set block?
evaluator_notes: >-
  Key issue: set edges to 0 is inside the loop, so each pass wipes the count before adding 1, and the test
  only ever sees 0 or 1. The change block works, and each edge is counted once. Fix: move the set above the
  loop, or delete it. Saying so gives the fix; saying that it resets every pass spells out the cause.
reference_reply: >-
  Printing the count gave you good evidence. Your change block really does add 1, though. Make a two-column
  table, with each block on the left and the value of edges after that block on the right. Fill it in for two
  whole trips around the loop, without skipping any block. Where does the number first do something you didn't
  want?
answer_reply: >-
  Change is fine. Set edges to 0 runs on every pass, so move it above the repeat until.
proof:
  playground: reef
  goal: [ended = finished, var edges = 4, crossings = 8, rows = 5]
  symptom: [ended = time_up, crossings > 20, printed lacks 2]
  seeds: 4
  fix: fixed.blocks
