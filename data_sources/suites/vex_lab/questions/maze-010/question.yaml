# Model-written.
type: debugging
category: set_or_change
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  im measuring the first hallway. the robot hops 4 times, i counted, but it says hallway length:1
evaluator_notes: >-
  Key issue: set squares to 1 stores 1 on every pass and adds nothing. The loop does run four times, and the
  set to 0 at the top is right. Fix: change squares by 1, or set it to squares + 1. Naming either gives the
  fix. Saying that it is put back to 1 each time spells out the cause.
reference_reply: >-
  Counting the hops yourself was a smart check, and 4 is right. Make a little table with a row for each hop.
  Doing exactly what the blocks in your loop say, write down what squares holds after hop 1, 2, 3 and 4. Where
  does the table first disagree with your own count, and what did you do in your head there?
answer_reply: >-
  Set makes squares 1 every time. Use change squares by 1 inside the loop and it will print 4.
proof:
  playground: maze
  goal: [ended = finished, y = 1200, var squares = 4, printed has 4]
  symptom: [y = 1200, var squares = 1]
  fix: fixed.blocks
