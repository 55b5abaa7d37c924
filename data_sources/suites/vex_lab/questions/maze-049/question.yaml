# Model-written.
type: optimization
category: efficiency
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Class record is about 6.3 and I'm stuck at 7.2 with the same route and both speeds on 100. I did the math:
  10 logs times the 0.1 wait is 1 second, that's basically my whole gap. But the teacher says we have to keep
  the log. Is there a way to make the logging and the forever loop lag less?
evaluator_notes: >-
  Key issue: the program works, and the lost time is in two turns. Turn to rotation goes to a running total,
  so from 0 to 270 it turns 270 degrees right, and then 270 left to get back to 0, where a quarter turn would
  do each time. That is 360 extra degrees, about 0.9 s. The log's wait is in its own stack after a plain
  broadcast, and runs while the robot drives, so it costs nothing; nor does the forever loop. The route is the
  shortest. Improvement: -90 in place of 270, or turn to heading. Naming either gives it. Saying that it turns
  the long way round spells out the cause.
reference_reply: >-
  Putting numbers on your theory is good engineering, but the log and the forever loop run alongside the
  driving, so they don't hold it up. Your log can find the real gap, though. Subtract each time from the next,
  and line up the gaps that cover the same number of squares. Which ones are slower than their twins, and what
  does the robot do during those?
answer_reply: >-
  The log costs nothing. Turn to rotation 270 spins three quarters of the way round and then back. Use turn to
  heading, or -90 in place of 270.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0, seconds < 6.8]
  symptom: [zone = exit, turned = 1170, seconds > 7]
  fix: fixed.blocks
  also_fails:
    - code: students_idea.blocks
