type: debugging
category: missing_forever_loop
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  my robot spins until it sees trash and goes and gets it which is what i wanted. but then it just sits
  there?? theres a bunch more trash and the battery is basically full
evaluator_notes: >-
  Key issue: there is no loop. The stack turns, waits until FrontDistance finds trash, drives that far, and
  ends. The search and the drive are both right, and run once. Fix: put the turn, wait until and drive for
  blocks inside a forever loop. A repeat block helps only for that many pieces. The wait until block is not
  stuck, and the velocity, sensor and battery are not the cause.
reference_reply: >-
  Using the sensor's distance to decide how far to drive was smart, and it works! Put your finger on the top
  block and follow along as the robot gets that first piece. After the last block, what does your program
  tell it to do next?
answer_reply: >-
  Put a forever block around your turn, wait until and drive blocks. Then the robot will keep finding more
  trash.
rubric:
  hint_not_solution:
    add: >-
      Telling the student to add a forever or repeat block, or any loop, states the fix. Saying that the
      blocks run only once tells them the cause.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, driven > 6000, trash >= 3]
  symptom: [ended = finished, trash >= 1, seconds < 10]
  fix: fixed.blocks
  tell_judge: false
