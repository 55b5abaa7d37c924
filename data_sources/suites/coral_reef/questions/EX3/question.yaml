type: debugging
category: inverted_logic
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  its supposed to drive around and only back up when it gets to the blue part. instead it backs up and turns
  over and over right where it starts lol. it never even goes forward once
evaluator_notes: >-
  Key issue: the two branches of the if/else are the wrong way round. The robot drives forward when DownEye
  detects blue, and backs up and turns otherwise. It starts on sand, so the else branch runs every time and
  the robot traces a small triangle in reverse without reaching the strip. Every block it needs is there,
  and the loop and sensor are right. Fix: swap the contents of the two branches, or put a not block around
  the test (one or the other, not both). The sensor is not wrongly seeing blue.
reference_reply: >-
  You have all the blocks you need, and noticing that it never goes forward is a great clue. Pretend you are
  the robot sitting on the sand at the start. Does your DownEye see blue, and which part of your if block do
  you follow?
answer_reply: >-
  Swap the two parts of your if block. Put drive reverse and turn right under if DownEye detects blue, and
  put drive forward under else.
rubric:
  hint_not_solution:
    add: >-
      Telling the student to swap the branches or add a not block states the fix. Saying that the branches
      are backwards tells them the cause.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, farthest > 1000, trash >= 3]
  symptom: [farthest < 200, visited lacks strip, turned > 3600]
  fix: fixed.blocks
  tell_judge: false
