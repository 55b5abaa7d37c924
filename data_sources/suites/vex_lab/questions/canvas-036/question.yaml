# Model-written.
type: debugging
category: leftover_state
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I'm doing a fractal tree (recursion, I watched a whole video). The far left is perfect but the further right
  you go the more the branches sprout from the wrong spots. I've worked out that size gets overwritten when
  branch calls itself so it backs up the wrong amount. How do I make a backup copy of size?
evaluator_notes: >-
  Key issue: leaf drives a 40 mm stalk and never comes back down it. Its diamond closes and its turns balance,
  so only the position is off, and the error builds over eight leaves. Each call of branch keeps its own size,
  so no copy is needed; right -30 is a correct left 30. Fix: reverse 40 mm at the end of leaf, or after its
  call. Naming that gives the fix; saying that leaf ends 40 mm from where it began spells out the cause.
reference_reply: >-
  Noticing that the drift builds from left to right is sharp. Each call of branch keeps its own size, so you
  don't need a backup. Shrink the problem: run just branch with depth 0, which never calls itself or uses
  size, and note the robot's X, Y and heading right before and after that call. What does the rest of the tree
  count on being true of those numbers, and is it?
answer_reply: >-
  Size is safe, because each call has its own. Leaf goes 40 mm up its stalk and stays there. Add drive reverse
  for 40 mm at the end of leaf.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = finished, y > -450, heading = 0]
  fix: fixed.blocks
