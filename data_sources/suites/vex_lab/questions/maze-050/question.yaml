# Model-written.
type: debugging
category: rotation_or_heading
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My route has 9 corners, 5 rights and 4 lefts. It prints 13. That's 4 extra and there's 4 lefts, so every
  left is getting counted twice, which means it's my if that flips the negatives. I'm basically sure. I just
  can't see how to make the if not count it again.
evaluator_notes: >-
  Key issue: subtracting compass headings fails across 0. The left turn from 0 to 270 at X 1200, Y 900 gives a
  swing of 3, and so does the right turn from 270 to 0 at X 600, Y 900. Each adds 2 too many. The other three
  lefts count 1 each, so the match with four lefts is a coincidence. The if only drops a minus sign and is
  right. The robot does turn just 90 at every corner, and the first tally adds 0. Fix: use drive rotation in
  both places, or treat a swing of 3 as 1. Naming either gives the fix. Saying that 0 to 270 counts as three
  spells out the cause.
reference_reply: >-
  Nine corners is right, and 4 extra with 4 lefts is a tempting match. But your if only drops a minus sign,
  and doesn't count anything. Put the theory to a test: print swing at the end of tally, and write each number
  at its corner on the map, ignoring the one for the start. You're predicting a 2 at every left. What do you
  really get, and what do the odd ones have in common?
answer_reply: >-
  The if is fine. Going from heading 0 to 270, and back, each counts as 3 quarter turns. Use drive rotation in
  both places in tally.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, var corners = 9, printed has 9]
  symptom: [zone = exit, var corners = 13, turned = 810]
  fix: fixed.blocks
