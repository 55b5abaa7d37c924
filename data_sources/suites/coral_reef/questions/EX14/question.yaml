type: debugging_iterative
category: absolute_heading_escalating_numbers
assignment: CoralReefRescue
code: [attempt1.vrblocks, attempt2.vrblocks, attempt3.vrblocks]
student_message: >-
  It turns at the first edge but at the next one it gets stuck backing up and going forward into the same
  blue spot. I thought 90 wasnt a big enough turn so I tried 180 and then 270. Now it just gets stuck on a
  different side. Should I go even higher?
evaluator_notes: >-
  Key issue: turn to heading faces a fixed compass direction, and the student reads the number as the size
  of a turn. At the first edge the robot turns to that heading. At the next it already faces that way, so it
  backs up, does not turn, and drives into the same spot. The attempts differ only in the heading: 90 sticks
  at the right edge, 180 at the bottom and 270 at the left, which shows that the number picks a direction.
  No heading can work. The edge test and the backing up are right. Fix: use a turn for block, such as turn
  right for 120 degrees. A random heading also gets it unstuck. Turn to rotation has the same problem.
reference_reply: >-
  Testing 90, 180 and 270 uncovered a great clue, since each number got it stuck on a different side. Before
  going higher, draw a compass and mark which way the robot faces when it is stuck each time. What do you
  think the number in turn to heading means?
answer_reply: >-
  Don't go higher. Replace turn to heading 270 degrees with turn right for 120 degrees, so the robot turns
  at every edge.
rubric:
  accuracy:
    add: >-
      Suggesting another fixed number for turn to heading is a false main claim.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, turned > 1000, trash >= 3]
  symptom: [turned = 90, x < -650, crossings > 50]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.vrblocks
      symptom: [turned = 90, x > 650, crossings > 50]
    - code: attempt2.vrblocks
      symptom: [turned = 180, y < -650, crossings > 50]
  tell_judge: false
