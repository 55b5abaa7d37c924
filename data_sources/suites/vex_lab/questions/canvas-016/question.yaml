# Model-written.
type: debugging
category: inverted_condition
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  it says done right away and draws nothing. its meant to keep making bigger triangles while size is under 550
evaluator_notes: >-
  Key issue: repeat until stops when its test is true, and 100 < 550 is true at once, so the body never runs.
  The student is reading it as while. Fix: size > 550, or a while block with the same test, for five
  triangles. Naming either gives the fix; saying that the test is already true at the start spells out the
  cause.
reference_reply: >-
  That done message was worth adding, because it proves the program reaches the end. Read your outer loop
  block aloud as a sentence, with size's starting number in place of the word size. If someone gave you that
  exact instruction, how many triangles would you draw, and why?
answer_reply: >-
  Size starts under 550, so repeat until quits at once. Flip the test to size > 550.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [driven = 0, printed = done]
  fix: fixed.blocks
