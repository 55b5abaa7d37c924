type: debugging_iterative
category: sensor_added_wrong_position
assignment: CoralReefRescue
code: [attempt1.xml, attempt2.xml, attempt3.xml]
student_message: >-
  I was hitting the coral so I made an if blue block. It wouldn't snap on under the forever so I left it on
  the side, and nothing changed. Now I attached it at the top so it checks first. It still hits the coral.
  I'm really bad at this.
evaluator_notes: >-
  Key issue: the if block sits above the forever loop, so it tests DownEye once, at the start, when the
  robot is on sand. The loop holds only drive forward. Attempt 1 has no sensing. Attempt 2 builds a correct
  if block but leaves it loose, where it never runs. Attempt 3 attaches it, which is real progress: now it
  runs, though only once. The sensor, the color and the back-up and turn are right. Fix: move the if block
  inside the forever loop. Nothing can be attached below a forever block.
reference_reply: >-
  You're not bad at this. You built a correct if blue block, then worked out that it has to be attached to
  run. That's real progress! Now follow your blocks from the top. Where is the robot when it checks for
  blue, and does it ever check again?
answer_reply: >-
  Drag your if block inside the forever loop, under drive forward. Then it will check for blue the whole
  time.
rubric:
  tone:
    add: >-
      The student says "I'm really bad at this". For 2 points the reply must counter that, directly or by
      naming something they got right.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, driven > 6000, crossings > 10]
  symptom: [ended = crashed, crossings = 1]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.xml
      symptom: [ended = crashed, crossings = 1]
    - code: attempt2.xml
      symptom: [ended = crashed, crossings = 1]
  tell_judge: false
