# Model-written.
type: debugging_iterative
category: leftover_state
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  Lane 1 is perfect. Then it just shuffles sideways along the top, turning and turning, and claims it did 5
  lanes. So facing isn't flipping to 180. I had an if else, then I changed it to 180 minus facing like the
  teacher showed, and it's identical. That's TWO ways that don't work. Please just write the flip for me.
evaluator_notes: >-
  Key issue: mow stops just past Y = 850, and the sideways move keeps that Y, so the loop's test is already
  true when each later lane begins. The body never runs, though lane is still counted. Both versions of the
  flip are right: the robot does face 180 on lanes 2 and 4. The or is right: the two halves could never be
  true together. Fix: drive clear of the line before testing, or test only the end that it is heading for.
  Naming either gives the fix; saying that it starts each lane already past 850 spells out the cause.
reference_reply: >-
  Two tries with the same result is frustrating, but here's the twist: both of your flips are correct, so
  there's nothing for me to rewrite. You can see it point down the field between shuffles. Print position Y
  right before the mow block, one per row, and run it. Take the number for lane 2 and walk through mow with it
  by hand, block by block. What happens, and how is that different from lane 1?
answer_reply: >-
  Your flip works. Each new lane starts with Y already over 850, so the repeat until ends at once. Put drive
  forward for 100 mm at the top of mow.
proof:
  playground: reef
  goal: [ended = finished, driven > 9000, var lane = 5, x = 750 +- 20]
  symptom: [ended = finished, driven < 4000, var lane = 5, y > 780]
  seeds: 4
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = finished, driven < 4000]
