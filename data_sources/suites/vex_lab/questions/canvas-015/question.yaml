# Model-written.
type: debugging_iterative
category: units_or_scale
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  I want my hexagon twice as big. I doubled the 50 to 100 and it's still tiny. It won't let me go higher than
  100 so is that the biggest hexagon there is?
evaluator_notes: >-
  Key issue: the student doubled the velocity, which changes how soon a side is done and not its length. Both
  attempts draw 100 mm sides. Fix: drive 200 mm. Naming the drive distance as the number to double gives the
  fix; saying that they only changed the speed spells out the cause.
reference_reply: >-
  Doubling is the right idea, and much bigger hexagons fit on this canvas. Your current program has four
  numbers in it. Copy each one down with the word or symbol beside it, and say what it measures. Which could
  you check by holding a ruler up to the finished picture?
answer_reply: >-
  Velocity is just speed. Change the drive block from 100 mm to 200 mm for a hexagon twice the size.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [drawn = 600, closed = true]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [drawn = 600]
