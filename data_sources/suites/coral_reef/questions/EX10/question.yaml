type: debugging_iterative
category: blocking_command_still_too_long
assignment: CoralReefRescue
code: [attempt1.xml, attempt2.xml, attempt3.xml]
student_message: >-
  it kept going past the blue so i changed 1000 to 500 and it still crashed. then i tried 300 and it
  actually turned around!! but then it crashed later at a different edge. do i just keep guessing numbers
evaluator_notes: >-
  Key issue: drive for holds up the stack, and repeat until tests DownEye only between drives. A 300 mm step
  is still longer than the 200 mm strip is wide, so the robot turns only when a step happens to end on the
  blue. Attempts 1 (1000 mm) and 2 (500 mm) crash at the first edge. Attempt 3 (300 mm) lands on the blue
  there and crashes later. Shortening the step was a sound idea that made the test more frequent. Fix: use
  plain drive forward inside the repeat until. A step of about 100 mm or less also works, but is jerky.
  Lowering the velocity does not help.
reference_reply: >-
  Going from 1000 to 500 to 300 was a good idea, and that turn shows that checking more often helps. No need
  to guess. The blue strip is 200 mm wide, so sketch your 300 mm drives across it. At which moments does the
  robot get to look for blue?
answer_reply: >-
  Replace drive forward for 300 mm with the plain drive forward block. Then repeat until can check for blue
  the whole time.
rubric:
  acknowledges_progression:
    add: >-
      The change is the drive distance: 1000, then 500, then 300 mm.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, driven > 6000, crossings > 10]
  symptom: [ended = crashed, turned >= 110, y < 1000]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.xml
      symptom: [ended = crashed, crossings = 1]
    - code: attempt2.xml
      symptom: [ended = crashed, crossings = 1]
  tell_judge: false
