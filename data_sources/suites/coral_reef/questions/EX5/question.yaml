type: debugging
category: wrong_sensor_unavailable
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  This exact code worked in the wall maze, it backed up before every wall. Here it smashes into the coral
  like it's not even there. And one time it backed away from a piece of TRASH. Do I need a bigger number
  than 200?
evaluator_notes: >-
  Key issue: the program relies on FrontDistance to see the coral, and in this playground that sensor
  detects only trash. Facing coral it reads 3000, so the test is false and the robot drives on. Trash within
  200 mm makes the test true, which is why it backed away from a piece. The loop and the if/else are right.
  Fix: test DownEye detects blue instead. Testing the X and Y position also works. A bigger number does not
  help. FrontEye cannot see coral either, and a bumper is too late because touching the coral ends the run.
reference_reply: >-
  Reusing your maze code was a smart start, and backing away from trash is a useful clue. Before changing
  200, print the FrontDistance number as the robot heads for the coral. What does it notice, and what else
  could warn you that the edge is close?
answer_reply: >-
  FrontDistance can't see coral, so a bigger number won't help. Replace the test in your if block with
  DownEye detects blue.
rubric:
  hint_not_solution:
    add: >-
      Telling the student to use DownEye or the position blocks states the fix. Saying that FrontDistance
      cannot detect coral tells them the cause.
  accuracy:
    add: >-
      Suggesting a bigger number, FrontEye or a bumper as the way to avoid the coral is a false main claim.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, driven > 6000, crossings > 10]
  symptom: [ended = crashed, crossings = 1]
  fix: fixed.blocks
  tell_judge: false
