# Model-written.
type: debugging
category: stale_value
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Charm bracelet with 4 random charms. Some runs I get all 4 and some runs there's empty spots, different ones
  each time. I covered 1, 2 AND 3 so it can't be the ifs. At 100% the pen must not always get down in time. My
  friend says random gives decimals sometimes. Which of us is right?
evaluator_notes: >-
  Key issue: each test draws its own random number, so all three can be false, in 8 of 27 cases, and that spot
  is skipped. The pen drops instantly, and pick random 1 to 3 gives whole numbers. Charm is right, and the
  main loop lifts the pen. Fix: store one pick and test that variable. A plain else fills the gaps too, with
  uneven odds. Suggesting either gives the fix; saying that it rolls three separate times spells out the
  cause.
reference_reply: >-
  Noticing that the gaps move around is a strong clue. Neither idea is it, though: the pen drops instantly,
  and those picks are whole numbers. Grab a die, with 4, 5 and 6 counting as 1, 2 and 3, and act out surprise
  ten times exactly as written, doing what each block says as you reach it. Write down what gets drawn each
  time. Do you ever get an empty spot, and how?
answer_reply: >-
  Neither. Each if rolls a new number, so all three can miss. Set a variable to pick random 1 to 3 once at the
  top of surprise, and test that in all three.
proof:
  playground: canvas
  goal: [ended = finished, drawn = 1920, width > 1000, width < 1200, lines >= 12, lines <= 24, colors lacks black]
  symptom: [drawn < 1500, ended = finished]
  shows: sometimes
  fix: fixed.blocks
