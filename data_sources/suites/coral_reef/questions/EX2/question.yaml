type: debugging
category: blocking_command_drive_for
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  I told it to back up and turn when the down eye sees blue but it drives right over the blue and crashes
  into the coral. Every single time. I think the sensor is broken.
evaluator_notes: >-
  Key issue: drive forward for 700 mm holds up the stack, so the if block tests DownEye only between drives.
  The tests come at Y = -100 and Y = 600, both on sand, and the third drive crosses the whole 200 mm strip
  untested. The sensor, the color, the forever loop and the back-up and turn are all right. Fix: use the
  plain drive forward block, so that the loop keeps testing while the robot moves. Turning on "and don't
  wait" also works, as does a much shorter distance (about 100 mm), though that is jerky. Lowering the
  velocity does not help.
reference_reply: >-
  You picked the right sensor and color for finding the edge, and the sensor is fine. Run it again and watch
  which block the program is on while the robot crosses the blue. When does your if block get its turn to
  look?
answer_reply: >-
  Replace drive forward for 700 mm with the plain drive forward block. Then the if block can check for blue
  the whole time the robot is moving.
rubric:
  hint_not_solution:
    add: >-
      Telling the student to use plain drive, turn on "and don't wait" or shorten the distance states the
      fix. Saying that blue is not checked during the 700 mm drive tells them the cause.
  accuracy:
    add: >-
      Agreeing that the sensor is broken is a false main claim.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, driven > 6000, crossings > 10]
  symptom: [ended = crashed, crossings = 1]
  fix: fixed.blocks
  tell_judge: false
