# Model-written.
type: debugging
category: and_or
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I'm making an invisible fence at 880 so I don't need the color sensor. It drives straight through the top of
  the fence. I'm pretty sure abs is messing it up because I don't totally get abs.
evaluator_notes: >-
  Key issue: with or, the robot counts as safe when either coordinate is inside. X stays 0 on the way up, so
  the test is always true. The abs blocks are right, as are 880 and the escape. Fix: and. Naming and, or
  asking whether both should be true, gives the fix. Saying that the X half keeps the test true spells out the
  cause.
reference_reply: >-
  A fence made of coordinates is a clever plan, and your abs blocks are right: they only drop a minus sign, so
  one test covers both sides. Freeze the robot just past the fence, at X = 0, Y = 950. Work out true or false
  for each piece of your if test, from the inside out, and then for the whole thing. Which branch runs, and is
  it the one you wanted?
answer_reply: >-
  Abs is fine. With or, X being inside is enough to keep driving. Change the or to and.
proof:
  playground: reef
  goal: [ended = time_up, driven > 40000, turned > 3000]
  symptom: [ended = crashed, turned = 0]
  seeds: 4
  fix: fixed.blocks
