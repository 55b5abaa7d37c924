# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  With 60, 120, 180 in the list this makes a pinwheel that ends where it started. With five numbers it does
  too. With these four it wanders off to the bottom left. There's obviously an off by one in my remainder
  thing since I never reset count. It turns 1440 total, that's 4 full circles, so it HAS to close. Where's the
  bug?
evaluator_notes: >-
  Key issue: there is no bug. Slot runs 1 to 4 on every lap, and count needs no reset. Four right turns bring
  each lap back to heading 0, so every lap makes the same shift, 120 left and 120 down, and they add up. With
  three or five numbers each lap starts in a new direction and the shifts cancel. Whole circles of turning
  restore the heading, not the place. Explaining that the laps all face the same way and so can't cancel gives
  the answer.
reference_reply: >-
  Comparing three list sizes is real experimenting. Your remainder picks items 1, 2, 3, 4 on every lap, so
  there's no off by one, and full circles alone don't force a path to close. On grid paper, draw two laps with
  three numbers and two laps with four. For each lap, add one straight arrow from its start to its finish.
  What do the arrows tell you about where four laps will end?
answer_reply: >-
  There isn't one. With four turns each lap ends facing up again, so all the laps shift the same way. With
  three or five, each lap faces a new way and the shifts cancel.
proof:
  playground: canvas
  goal: [ended = finished, lines = 16, drawn = 2400, "colors = red, blue"]
  symptom: [x = -480, y = -480, turned = 1440]
