# Model-written.
type: debugging
category: nested_loops
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  break is supposed to get you out of a forever loop, we did it yesterday. mine prints found red so I know it
  gets to the break and then it drives off like nothing happened. did they change break??
evaluator_notes: >-
  Key issue: break leaves only the nearest loop, which is the repeat 2, and the forever carries on. Break has
  not changed, and it does run. The left-hand rule, the three 100 mm drives and the red test are right. Fix:
  take the if out of the repeat 2, use stop project, or make the outer loop repeat until red. Naming any gives
  the fix. Saying that it leaves only the repeat 2 spells out the cause.
reference_reply: >-
  You're right that the print proves it gets there, and break works just like it did yesterday: it leaves one
  loop. Sketch your program and draw a box around each loop. Then draw an arrow from the break to the very
  next block you think runs. Which boxes does your arrow cross, and how does that fit with what you saw the
  robot do?
answer_reply: >-
  Break only leaves the repeat 2 around it. Change the forever to repeat until DownEye detects red, or use
  stop project in place of break.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, printed has found red]
  symptom: [ended = time_up, visited has exit, printed has found red, last_moved > 50]
  seconds: 60
  fix: fixed.blocks
