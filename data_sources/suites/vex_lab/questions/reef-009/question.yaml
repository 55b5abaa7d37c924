# Model-written.
type: debugging
category: inverted_condition
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  it says found the edge the second i press start and it didnt even move. liar
evaluator_notes: >-
  Key issue: while repeats only while its test is true. The robot starts on sand, so the test is false, the
  body is skipped, and the stop and print run at once. The eye is not seeing blue by mistake. Fix: repeat
  until blue, or while not blue. Naming either gives the fix. Saying that the loop is skipped because the test
  starts false spells out the cause.
reference_reply: >-
  Ha, it does sound like a fib. Your message block is handy, though: it proves the program got all the way to
  the bottom. Read your loop aloud as an English sentence, then look at the floor under the robot at the
  start. Is the loop's test true or false right there, and what does your sentence tell the robot to do about
  it?
answer_reply: >-
  While blue only drives when the robot is already on blue. Change the while block to repeat until.
proof:
  playground: reef
  goal: [ended = finished, zone = strip, y > 900, printed has edge]
  symptom: [ended = finished, driven = 0, printed has edge]
  fix: fixed.blocks
