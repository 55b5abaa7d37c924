# Model-written.
type: debugging
category: variable_setup
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  goes up 2, then turns AROUND, comes back 1, turns and smacks the wall. thats the 180 and then the 90 so its
  reading my compass list backwards or something. the lists are 100% right i checked them. do lists go right
  to left in vex??
evaluator_notes: >-
  Key issue: two bugs, and the first hides the second. (1) Hop counts with n, which the main loop uses as its
  place in the lists. After the first hop n is 2 and then 3, so item 3 runs; that hop leaves n at 1 and then
  2, so item 2 runs, into the wall at X 83, Y 300. Lists are read left to right from 1. (2) The lists are not
  both right: item 4 of hops is 2 and should be 1, so with only the first mended the robot goes to X 1200, Y
  300 and meets the wall above it. The compass list and the other stacks are right. Fix: give hop its own
  counter or a repeat, and make item 4 of hops 1. Naming either gives a fix. Saying that hop overwrites n
  spells out the cause. A reply must not confirm that both lists are right, or promise that one edit reaches
  the exit.
reference_reply: >-
  Matching the moves to the 180 and the 90 was real detective work. Lists do go left to right, so the question
  is which items get asked for. Trace the first pass of your main loop on paper, following every block that
  runs, and keep n written down as you go. Which item will the second pass read, and why? A separate surprise
  is waiting later in the route, so don't call the lists 100% yet.
answer_reply: >-
  Hop uses n too, which wrecks your place in the list. Give hop its own variable. Also, the 4th number in hops
  should be 1.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0, var total = 14]
  symptom: [ended = time_up, x = 83, y = 300, heading = 90]
  fix: fixed.blocks
  also_fails:
    - code: first_fixed.blocks
    - code: second_fixed.blocks
