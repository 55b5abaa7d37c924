# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Question about my counter. I watched and 7 pieces disappeared but it said I counted 5. It's low every run.
  I'm sure it's because at 100% the event can't keep up, or maybe because I used set count to count + 1 and
  not the change block. Which of those two is it?
evaluator_notes: >-
  The program sweeps and counts sightings correctly. Key issue: the student expects the eye to see everything
  collected, but FrontEye looks only straight ahead, while a piece is collected within 100 mm in any
  direction. Many pieces pass to one side of the eye. Neither of their ideas is the cause: the event is
  checked throughout and its stack is instant, and set to count + 1 equals change by 1. Slowing down will not
  close the gap. The negative angles in u turn are fine. Saying that side pickups are never seen gives the
  answer.
reference_reply: >-
  Counting by eye to check the robot was a scientist's move. It's neither one: count + 1 does the same job as
  the change block, and the event keeps up at 100%. Put a print in the event stack so that you can see each
  count happen, and slow the robot down just so you can watch. For every piece that disappears, sketch where
  it was compared with the robot, and mark whether it got counted. What pattern do your sketches show?
answer_reply: >-
  Neither. The robot collects anything within 100 mm, even beside it, but FrontEye only sees straight ahead.
  Pieces picked up from the side never trigger your event.
proof:
  playground: reef
  goal: [ended = finished, driven > 14000, trash >= 4]
  symptom: [ended = finished, var count <= 5, trash >= 6]
