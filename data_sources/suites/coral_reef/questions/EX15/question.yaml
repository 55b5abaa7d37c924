type: optimization
category: optimization_sensor_driven
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  Mine works!! It never hits the coral and it lasts the whole battery. But I only get around 20 and someone
  at my table got over 30. It drives right past trash all the time. How do I get more?
evaluator_notes: >-
  The program has no bug. It tests DownEye all the time, and its bounce My Block backs up and turns a random
  amount, so it is safe and covers the sand. Key issue: it meets trash only by luck, because nothing looks
  for it. Best improvement: keep the blue test and use FrontDistance in the else branch, driving when it
  finds an object and turning when it does not. A higher velocity gains a little but does not stop the robot
  passing trash, and the assignment does not say how speed affects the battery. The magnet does not help.
reference_reply: >-
  Your blue check and random bounce keep the robot safe for a whole battery, so keep them! Right now it only
  meets trash by luck. Which sensor could spot trash from far away, and how could the else part use it to
  choose between driving and turning?
answer_reply: >-
  In the else part, add an if else block. If FrontDistance found an object, drive forward. Otherwise, turn
  right.
rubric:
  builds_on_success:
    add: >-
      The parts that work are the test for blue, the bounce My Block and its random turn.
