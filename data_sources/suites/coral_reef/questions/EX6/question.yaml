type: debugging
category: absolute_vs_relative_heading
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  im trying to make it go in a square to pick stuff up. 4 sides, 90 degrees, i know thats right we did it in
  math. it does the first corner fine but then it skips the other turns and goes straight into the coral
evaluator_notes: >-
  Key issue: turn to heading 90 faces a fixed compass direction. It does not turn by 90 degrees. The first
  turn takes the robot from heading 0 to 90. After that it already faces 90, so the block does nothing and
  the remaining 500 mm sides form one straight line into the coral on the right. The turns are run, not
  skipped. The student's geometry, the repeat 4 and the 500 mm are right. Fix: use turn right for 90
  degrees. Using headings 90, 180, 270 and 0 in turn also works. Turn to rotation 90 has the same problem.
reference_reply: >-
  Your math is right, a square does need four 90 degree corners. Think of heading as a direction on a
  compass, and read your turn block out loud. Which way is the robot already facing when it gets to that
  block the second time?
answer_reply: >-
  Replace turn to heading 90 degrees with turn right for 90 degrees. Then the robot will turn at all four
  corners.
rubric:
  hint_not_solution:
    add: >-
      Telling the student to use turn for, or a different heading at each corner, states the fix. Saying
      that the robot already faces 90 and so does not turn tells them the cause.
proof:
  playground: reef
  seconds: 60
  goal: [ended = finished, turned = 360, x = 0, y = -800]
  symptom: [ended = crashed, turned = 90, heading = 90]
  fix: fixed.blocks
  tell_judge: false
