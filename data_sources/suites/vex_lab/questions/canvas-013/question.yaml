# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My star came out perfect but I don't get it. We learned the turns in a shape add up to 360 and mine prints
  720. Is it secretly drawing the star twice?
evaluator_notes: >-
  Key issue: the program is right and draws each of five lines once. A star's path crosses itself and the
  robot spins through two whole turns while drawing it, so 5 times 144 is 720; 360 holds for a path that goes
  around once. Saying that it makes two full spins in one star gives the answer.
reference_reply: >-
  Printing the rotation to check a rule is real math thinking. Each of the five lines is drawn only once. Tape
  an arrow to a pencil and slide it around a square, then around your star, turning at each corner as the
  robot does. Count how often the arrow swings back to or past straight up. What's different?
answer_reply: >-
  It draws it once. To make a star the robot spins all the way around two times, and 2 times 360 is 720.
proof:
  playground: canvas
  goal: [ended = finished, closed = true, lines = 5, drawn = 3000]
  symptom: [printed = 720]
