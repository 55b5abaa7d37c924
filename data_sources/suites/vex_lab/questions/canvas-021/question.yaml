# Model-written.
type: debugging
category: list_index
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My peacock tail should have 5 feathers with the longest one straight up. It's lopsided, has 4, and then I
  get an error. I counted my list three times and it has 5 numbers so the length block must count wrong.
evaluator_notes: >-
  Key issue: n goes from 1 to 2 before it is first used, so the passes read items 2 to 5 and then the missing
  item 6. The first 200 is skipped, and the 500 feather points 30 degrees left. Length is 5. Fix: change n at
  the end of the pass, or start it at 0. Either gives the fix; saying that it begins at item 2 spells out the
  cause. Repeating 4 times would only hide the error.
reference_reply: >-
  You counted right, and the length block also gets 5. The lopsided part is a good thing to have noticed. Make
  a table with a row for each pass of the repeat: what n is when the robot drives forward, and which number
  that picks from rays. Which rows match the tail you planned?
answer_reply: >-
  You add 1 to n before using it, so it reads items 2 to 6. Move change n by 1 to the bottom of the loop.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = error, lines = 8, var n = 6]
  fix: fixed.blocks
