# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  For my lab sheet: at 50% it took about 12.5 seconds, so at 100% it should be about 6.25. I got about 8.3.
  Should I write that 100% isn't really twice as fast as 50%?
evaluator_notes: >-
  Key issue: the program works, and 100% does drive twice as fast. Only the driving, about 8.5 s, was halved.
  The nine turns take about 4 s in both runs, because turn velocity is a separate setting. The student should
  work out that part of the time did not change. Saying that the turns take as long as before, or telling them
  to set turn velocity, gives the answer.
reference_reply: >-
  Making a prediction first is real science, and your halving is right. Don't write that yet, though, because
  100% really does drive twice as fast. Add up all the millimeters in your route, and use the speed in the
  assignment to work out how long they take at 50%. How does that compare with your 12.5, and what accounts
  for the difference?
answer_reply: >-
  No. Driving did halve, but the nine turns still take about 4 seconds, because turn velocity is separate and
  is still 50%.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit]
  symptom: [zone = exit, seconds = 8.3]
