# Model-written.
type: debugging
category: repeat_counting
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  i drive over the checkpoint ONE time and it says i visited it like 60 times. is it counting the millimeters
  or degrees or something?
evaluator_notes: >-
  Key issue: the forever loop tests about sixty times a second, and adds 1 on every pass while the eye is over
  blue, which is about a second, the turn included. It counts passes, not distance or angle. The route and the
  set to 0 are right. Fix: after counting, wait until the eye is off blue, or use a flag. Naming either gives
  the fix. Saying that it counts on every pass while on blue spells out the cause.
reference_reply: >-
  Asking what that number could be measuring is exactly the right question, and you can test your guess. Put a
  2 second wait in your route right after the drive onto blue, so the robot sits still there. That adds no
  millimeters and no degrees. Predict the count, then run it. What does the result tell you about your second
  stack?
answer_reply: >-
  It adds 1 on every pass of the forever loop while it's on blue. Add wait until not DownEye detects blue
  after the change block.
proof:
  playground: maze
  goal: [ended = stopped, x = 900, y = 300, var visits = 1, visited has checkpoint]
  symptom: [var visits > 40, x = 900]
  fix: fixed.blocks
