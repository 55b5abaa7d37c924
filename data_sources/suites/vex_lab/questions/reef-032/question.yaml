# Model-written.
type: optimization
category: efficiency
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  This gets at least 6 pieces every time but takes like 30 seconds, and I need under 20 for the class
  challenge. Drive velocity won't go over 100. Is there a way to drive a shorter route?
evaluator_notes: >-
  The program works. Key issue: most of its time goes on spinning at 4% turn velocity, about 17 degrees a
  second; all the driving takes only 4 to 6 seconds, so no shorter route can save 10. Improvement: raise the
  turn velocity; at 40% it takes 7 to 17 seconds. Telling them to turn faster gives it away.
reference_reply: >-
  Driving the exact distance that the sensor reports is why this is so dependable. Before you plan a new
  route, check how much a route could save. Run it with a stopwatch that you keep going only while the robot
  is rolling forward. Compare that with the total it prints. Even if the route took no time at all, would you
  be under 20, and where did the rest go?
answer_reply: >-
  The route is fine. Nearly all the time is spent spinning, so raise your turn velocity from 4 to about 40.
proof:
  playground: reef
  goal: [ended = finished, trash >= 5, seconds < 20]
  symptom: [ended = finished, trash >= 5, seconds > 22]
  seeds: 6
  fix: fixed.blocks
