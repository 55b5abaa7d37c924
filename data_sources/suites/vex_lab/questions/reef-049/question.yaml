# Model-written.
type: debugging
category: nested_loops
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Everything is perfect for 20 seconds. It prints "time to go home" right on time so the break works, and then
  it drives into the coral instead of home. So my dock math is wrong. I've flipped the minus signs every
  possible way and it crashes every time no matter what. I'm about to delete the whole thing. What are the
  right signs
evaluator_notes: >-
  Key issue: break leaves only the inner repeat until. The next block is the drive for FrontDistance, which
  with nothing in the beam is 3000 mm, so the robot crashes while still in the forever. Dock never runs, which
  is why no sign makes a difference; its sums as shown are right, including the reverse at heading 0. The
  break on grabs > 24 is not reached. Fix: test the time again in the outer loop, before the drive, and break
  there. Saying so gives the fix; saying that break leaves only the inner loop, or that it drives 3000, spells
  out the cause.
reference_reply: >-
  Don't delete it! Twenty perfect seconds is a lot of working code, and the signs you have now are right. Your
  own testing is the clue: no version of dock made any difference. Put a print at the very top of dock and run
  once more. With that result in mind, put your finger on the break under your message and follow the program
  from there, one block at a time, filling in any sensor values. Where does it take you?
answer_reply: >-
  Dock is right but never runs. Break only leaves the inner loop, and then the robot drives 3000 mm. Add if
  timer > 20 then break just after the repeat until.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = -800, seconds > 20, seconds < 32, trash >= 4]
  symptom: [ended = crashed, seconds > 20, seconds < 30, printed has time to go, printed lacks docked]
  fix: fixed.blocks
