# Model-written.
type: debugging_iterative
category: stale_value
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  Fibonacci squares, 1 1 2 3 5 8 13 21. It hits a wall before it finishes so I shrank unit from 40 to 30 and
  it STILL hits. The sequence is fine, I checked the first three squares with the grid. Either the repeat 6 is
  overshooting or I need an even tinier unit. Which?
evaluator_notes: >-
  Key issue: advance overwrites small before adding, so big becomes big + big and the sizes run 1, 1, 2, 4, 8,
  16, 32. The three that the student checked are the only right ones. Repeat 6 is deliberate and right: it
  retraces two sides to reach the far corner. The true sequence fits at unit 30; a smaller unit would only
  hide the bug. Fix: keep the sum or the old small in a third variable, or equivalent arithmetic. Suggesting
  that gives the fix; saying that the addition uses the new small spells out the cause.
reference_reply: >-
  Hitting it twice is a pain, and measuring against the grid was a good instinct. It's neither: repeat 6 just
  carries you to the far corner, and those eight squares fit at 30. Three squares may be too few to vouch for
  a sequence. Write small and big on paper and do advance four times, one block at a time, crossing out a
  number the moment it changes. How do your values of small compare with your list?
answer_reply: >-
  Neither. Advance changes small before adding, so the sizes double. Set a new variable sum to small + big
  first, then set small to big and big to sum.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = time_up, collisions = 1, var done < 8]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = time_up]
