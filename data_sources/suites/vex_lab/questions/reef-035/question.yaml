# Model-written.
type: debugging_iterative
category: stale_value
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  I'm doing a plus sign: go to the middle, then out to the blue and back 4 times. It prints 1 and then sails
  into the coral. At 100 it was obviously too fast for the eye so I went down to 25 and it STILL misses the
  blue. So the eye just needs it even slower. What's the fastest number that works? Just the number please.
evaluator_notes: >-
  Key issue: a My Block's input is worked out once, when the block is used. Cruise until is handed false, as
  the robot is on sand, and its loop retests that same false for ever; the eye is never read again. No speed
  helps. The first call is handed true and rightly does nothing. The drive to the middle, the headings and
  back to middle are right. Fix: read the eye inside the loop, in the definition or the main stack. Saying so
  gives the fix; saying that the input is frozen at false spells out the cause. Tempting and wrong: speed, an
  inverted test, the first call, or the 0 - Y sum.
reference_reply: >-
  I'd hand you a number if one worked, but none does, and your big drop from 100 to 25 is good evidence that
  speed isn't it. Let's see what the loop sees. Inside the repeat until in your definition, print the finished
  input and then DownEye detects blue, side by side, one pair per row. Run it and read the rows from when the
  robot is over the strip. Do the two say what you'd expect?
answer_reply: >-
  No speed will work. The input is checked once, when you call the block, and stays false. In the main loop,
  replace that call with drive forward and wait until DownEye detects blue.
proof:
  playground: reef
  goal: [ended = finished, crossings = 8, x = 0 +- 20, y = 0 +- 20]
  symptom: [ended = crashed, turned = 0, rows = 1]
  seeds: 4
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = crashed, turned = 0]
