# Model-written.
type: debugging
category: variable_setup
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My list says 2 4 1 3 2 and my city goes 2 1 4 2 1. It's building from the wrong end or something because of
  the -600, my partner says negative driving flips everything. We've been arguing for ten minutes so just say
  who's right and what to change.
evaluator_notes: >-
  Key issue: tower uses n to count its floors, and the main loop uses the same n as its place in the list.
  Each tower leaves n at its height, so the items read are 1, 3, 2, 5, 3. The -600 only backs the robot to the
  left, and the list is never changed; the reversed list would be 2 3 1 4 2. Fix: a separate variable in
  tower. Suggesting that gives the fix; saying that tower overwrites the list counter spells out the cause.
reference_reply: >-
  Ten minutes of arguing is tiring, but writing both rows of heights down can settle it. The -600 only picks
  the starting spot, and your list backward would be 2 3 1 4 2, so nothing is flipped. Play computer together
  from the start, one reading out every block that runs and one keeping n on paper. Stop as the second tower
  is about to begin. Which item does it ask for, and how did that happen?
answer_reply: >-
  The -600 is harmless. Your tower block reuses n, which wrecks your place in the list. Make a new variable,
  level, and use it for every n inside tower.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = finished, var n = 2, lines = 40]
  fix: fixed.blocks
