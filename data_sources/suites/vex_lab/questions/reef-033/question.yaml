# Model-written.
type: debugging
category: arithmetic
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  We have to mark two spots and then park halfway between them. My spots are Y 500 and Y 200. It parks at 150
  which isn't even between!! The last drive block has a lot of stuff in it so it's probably that one
evaluator_notes: >-
  Key issue: middle is (500 - 200) / 2 = 150, which is half of the gap and not the place halfway. The last
  drive is right and goes exactly to middle. Both spots are stored correctly. Fix: add the two before halving,
  or add the half gap to buoyB, giving 350. Naming either gives the fix; saying that the formula finds half
  the distance spells out the cause.
reference_reply: >-
  Good catch that 150 can't be right. Your last drive block looks busy, but it does its job: it takes the
  robot to whatever middle holds. Mark 200 and 500 on a number line and point to halfway by eye. Then work out
  your set middle block by hand with those two numbers. What does its answer measure on your drawing?
answer_reply: >-
  The last drive is fine. To find halfway, add and then halve: change buoyA - buoyB to buoyA + buoyB.
proof:
  playground: reef
  goal: [ended = finished, y = 350, x = 0, driven > 2000]
  symptom: [ended = finished, y = 150]
  fix: fixed.blocks
