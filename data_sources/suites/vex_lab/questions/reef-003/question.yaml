# Model-written.
type: debugging
category: wrong_sensor
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  This is the same code I used in the wall playground last week and it worked perfect there!! Here it hits the
  coral and the run just ends. Do I need to back up more than 150?
evaluator_notes: >-
  Key issue: it waits for a bumper, but on the reef touching the coral ends the run, so no bumper is ever
  pressed and the reverse is never reached. The 150 is irrelevant and is enough. Fix: wait until DownEye
  detects blue. Naming the DownEye or the blue strip as the trigger gives the fix; FrontDistance and FrontEye
  would be false advice, as they don't detect coral.
reference_reply: >-
  Reusing a bounce that already worked is what real programmers do. The 150 isn't the trouble, since your
  robot hasn't backed up at all yet. Open this playground's rules and read them with your wait until block
  beside you. What has to happen for that wait to end, and what do the rules say happens at that same moment?
answer_reply: >-
  Bumpers are never pressed on the reef, because touching coral ends the run. Replace the bumper test with
  DownEye detects blue.
proof:
  playground: reef
  goal: [ended = time_up, driven > 40000, crossings >= 20]
  symptom: [ended = crashed, turned = 0]
  seeds: 4
  fix: fixed.blocks
