# Model-written.
type: debugging
category: timer
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  NEW WORLD RECORD 1.22 seconds. ok but my teacher wont put it on the board because she counted like 12. is
  the timer in tens of seconds? because times 10 it matches
evaluator_notes: >-
  Key issue: there is one timer, and dash resets it on every leg for its slow-leg check, so the print shows
  only the last 600 mm drive, 1.22 s. The run takes about 12.5 s, and the factor of ten is a coincidence. The
  route is right. Fix: stop resetting inside dash, storing each leg's start time if the check is to stay, or
  add up the legs. Naming any gives the fix. Saying that dash resets the timer, so that only the last leg
  shows, spells out the cause.
reference_reply: >-
  A clean run to the exit, and you checked your record against a real count. The times 10 is a coincidence,
  though: the timer is in plain seconds. Add a print of the timer after each of your first three dashes, and
  before you run it, write down how a stopwatch should behave across those three. How do the real numbers
  behave, and what in your program could explain that?
answer_reply: >-
  Dash resets the timer on every leg, so 1.22 is only the last drive. Take that reset out, and time each leg
  by subtracting its start time.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, "printed has my time: 12", printed lacks slow]
  symptom: [zone = exit, "printed has my time: 1.2", seconds > 12]
  fix: fixed.blocks
