# Model-written.
type: debugging
category: competing_stacks
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My patrol does a rectangle and should end at 0 -800. About half the time it's exact. The other half it cuts
  a side short or goes off in a weird direction and sometimes hits coral. There's no pick random anywhere so
  the code can't be the problem!! I think turn to heading glitches on negative numbers, mine go down to -360.
  Can you just give me the positive ones
evaluator_notes: >-
  Key issue: the FrontEye stack has its own drive for. When a piece comes near the eye it replaces the
  patrol's move, which ends early; the patrol goes straight to its next block, and the rest of the route is
  displaced. The luck is in where the trash lies: every run that prints trash goes wrong and every other run
  is exact. Negative headings work, and are the same on good runs. The list and k are right. Fix: remove the
  drive from the event; the robot collects pieces in its path anyway. Saying so gives the fix; saying that the
  event interrupts the leg spells out the cause. It is not that 100 mm is added to a leg.
reference_reply: >-
  It's confusing when identical code acts differently, and you were right to hunt for something random.
  Positive headings won't help, though: your exact runs use the very same negative ones. Run it six times, and
  for each write down everything in the console and whether the rectangle came out right. What shows up only
  on the bad runs, and which blocks are running at the moment it appears?
answer_reply: >-
  The headings are fine. The drive forward 100 in your FrontEye stack replaces the patrol's move whenever it
  sees trash. Delete that block.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = -800, driven = 5400]
  symptom: [printed has trash]
  shows: sometimes
  fix: fixed.blocks
