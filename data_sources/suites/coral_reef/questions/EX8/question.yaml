type: debugging
category: micro_step_jitter
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  ok so it doesnt crash anymore but now its sooo slow and it kind of shakes when it moves. i already put
  velocity at 100 and it made no difference. is my computer just laggy
evaluator_notes: >-
  Key issue: the else branch drives forward for 2 mm, so the robot starts and stops on every pass of the
  loop. That is the shaking, and it limits the speed to a crawl whatever the velocity is. The tiny step does
  let the blue test run often, which is why it never crashes. Fix: use the plain drive forward block, which
  keeps moving while the loop keeps testing. Turning on "and don't wait" with a longer distance also works.
  A step of about 100 mm is faster but still jerky, and one of several hundred can cross the blue strip
  untested. The computer and the velocity are not the cause, and a wait block makes it slower.
reference_reply: >-
  Checking for blue so often is what keeps your robot safe, nice work. Your computer is fine. Try walking
  across the room by doing exactly what the block under else says, over and over. What do your feet do each
  time that block finishes?
answer_reply: >-
  Replace drive forward for 2 mm with the plain drive forward block. The robot will move smoothly and still
  check for blue.
rubric:
  hint_not_solution:
    add: >-
      Telling the student to use plain drive, turn on "and don't wait" or raise the 2 mm states the fix.
      Saying that the robot stops after every 2 mm tells them the cause.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, driven > 6000, crossings > 10]
  symptom: [ended = time_up, driven < 4000, stops > 1500]
  fix: fixed.blocks
  tell_judge: false
