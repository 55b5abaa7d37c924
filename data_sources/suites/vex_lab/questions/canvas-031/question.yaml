# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  With points = 5 this makes a star, and with 7 too. With 6 it's a plain triangle. So the repeat quits halfway
  when it's an even number, right? I just want to understand why before I present it.
evaluator_notes: >-
  Key issue: nothing quits. 720 / 6 is 120, so the robot is home and facing up after three sides, and draws
  the same triangle again; with an even count the path closes halfway. The program does all six passes. Saying
  that it retraces the triangle, or that three turns of 120 already close it, gives the answer.
reference_reply: >-
  Trying 5, 6 and 7 and finding a pattern will make a good presentation. The repeat doesn't quit, though: all
  six passes run. Work out your turn for 6 points, then draw the path by hand, writing 1 to 6 beside the lines
  as you go. Where do your numbers end up, and why there?
answer_reply: >-
  It does all six. 720 / 6 is 120, which closes a triangle in three sides, so the other three go right over
  them.
proof:
  playground: canvas
  goal: [ended = finished, lines = 6, drawn = 3000, closed = true]
  symptom: [height = 500, width = 433, turned = 720]
