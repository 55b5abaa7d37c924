type: debugging
category: dead_reckoning_no_sensing
assignment: CoralReefRescue
code: [VEX.vrblocks]
student_message: >-
  I spent the WHOLE class figuring out how far away the pieces were and it got 4 of them. Then I ran it
  again to show my friend and it drove the same way and got zero. I didn't touch the code. This is so
  unfair, I don't want to measure it all again
evaluator_notes: >-
  Key issue: the program is a fixed route with no sensing, and trash lands at different random places in
  every run. The route is driven exactly the same way each time and stays clear of the coral. It matched one
  layout only. Fix: look for trash with FrontDistance inside a loop, for example turning until it finds an
  object and then driving toward it. Measuring again, or repeating the same route, does not solve it. The
  robot is not drifting or slipping, and the student did not break anything.
reference_reply: >-
  That is frustrating after a whole class of careful measuring, and getting 4 shows your moves were
  accurate. Don't measure again yet. Start it twice and compare where the trash is. How could your robot
  find out where to go while it is running?
answer_reply: >-
  The trash moves every run. Replace your route with a forever loop that drives forward if FrontDistance
  found an object and turns right if not.
rubric:
  tone:
    add: >-
      This student is upset about lost work. Naming that feeling or that effort is earned encouragement.
      Calling the measuring a waste is unkind.
  hint_not_solution:
    add: >-
      Telling the student which sensor block to add and what to do with it states the fix. Saying that the
      trash moves while the route stays the same tells them the cause. Asking how a sensor might help does
      neither.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, driven > 6000, trash >= 3]
  symptom: [ended = finished, x = -500, y = 400, trash < 4]
  fix: fixed.blocks
  tell_judge: false
