# Model-written.
type: debugging_iterative
category: blocking_move
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  First I had 1000 and it crashed so I made it smaller (700) so it would check more. It STILL crashes and
  never even tries to back up.
evaluator_notes: >-
  Key issue: drive for holds the stack, so the eye is asked only between drives. With 700 it is asked at Y =
  -100 and 600, and the third drive crosses the strip (1000 to 1200) into the coral. With 1000 it was asked at
  200 only. The forever and the escape are right, and wanting more checks is the right instinct. Fix: a plain
  drive forward, or very short steps. Naming either gives the fix. Saying that it cannot look while drive for
  is running spells out the cause.
reference_reply: >-
  Wanting more checks is good thinking, even though a second crash is annoying. Let's see where those checks
  happen. Draw a number line for Y, with the start at -800 and the blue strip from 1000 to 1200. Follow your
  loop and put a dot at every spot where the if block gets its turn. Where do the dots land compared with the
  blue?
answer_reply: >-
  The if is not tested during a drive for block, and 700 mm jumps right over the strip. Use the plain drive
  forward block, with no distance.
proof:
  playground: reef
  goal: [ended = time_up, driven > 40000, crossings >= 20]
  symptom: [ended = crashed, turned = 0, stops = 2]
  seeds: 4
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = crashed, turned = 0, stops = 1]
