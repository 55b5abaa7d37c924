type: debugging
category: sequential_blocking_conflict
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  I want it to say Got one! when it gets to trash and also turn around at the blue. Usually it just goes
  through the blue and hits the coral. But one time it said Got one! and then it DID turn around at the
  blue, and I didn't change anything. Why does it only work sometimes?
evaluator_notes: >-
  Key issue: the two wait until blocks run one after the other. The stack stays at wait until FrontEye is
  near object while the robot keeps driving, so it is not watching for blue until it has met trash. Trash is
  placed at random: with a piece dead ahead the robot prints and then turns at the strip, and with none it
  crosses the strip and crashes. Fix: replace both waits with if blocks in the forever loop, or watch for
  trash in a second when started stack. Swapping the order of the waits only moves the problem. Plain drive
  forward does not hold up the stack, and both sensors work.
reference_reply: >-
  Noticing that it turned only after saying Got one! is great detective work. Imagine a run with no trash in
  the robot's path, and follow your blocks one at a time. Which block is the program on when the robot
  reaches the blue?
answer_reply: >-
  Replace your two wait until blocks with two if blocks inside the forever loop. Put the print in the
  FrontEye one, and put the reverse and turn in the DownEye one.
rubric:
  hint_not_solution:
    add: >-
      Telling the student to use if blocks or a second stack states the fix. Saying that the first wait
      until keeps the program from checking for blue tells them the cause.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, driven > 6000, crossings > 10]
  symptom: [ended = crashed, crossings = 1, rows = 0]
  fix: fixed.blocks
  shows: sometimes
  seeds: 20
  tell_judge: false
