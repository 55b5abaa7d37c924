# Model-written.
type: debugging_iterative
category: move_replaced
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  My castle was PERFECT. All I did was make it blue and take out my testing stuff to hand it in, and now the
  top curls around on itself. I never touched the My Blocks so it's not them. I think without the print, teeth
  doesn't get updated. I don't want the testing stuff in my final. I could cry
evaluator_notes: >-
  Key issue: the last turn in tooth has and don't wait in both attempts. The testing wait of 1 second gave it
  time to finish; without it the next drive replaces the turn almost at once, so each tooth leaves the robot
  nearly 90 degrees off. Teeth counts to 3 with or without the print, and the color and the don't wait at the
  end of base are harmless. Fix: make the turn in tooth wait. Putting the pause back works but only hides it.
  Naming either gives the fix; saying that the drive cuts off that turn spells out the cause.
reference_reply: >-
  That's awful right before handing in, but it's fixable, and having both versions is a big help. Teeth counts
  to 3 with or without the print. A block you never touched can still act differently when its neighbors
  change. Watch both versions at the very end of the first tooth, reading the exact words on each block as it
  runs. What does the robot get done in the old one that it doesn't now, and why?
answer_reply: >-
  The last turn in tooth says and don't wait, and your testing pause was letting it finish. Turn off and don't
  wait on that block.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [drawing != fix, var teeth = 3]
  fix: fixed.blocks
