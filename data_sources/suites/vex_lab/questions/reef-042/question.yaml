# Model-written.
type: debugging
category: luck
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It flips a coin at the edge, 1 is left and 2 is right. Some runs it's totally fine and prints the score, but
  most of the time it ends up in the coral at some point and I didn't change ANYTHING. Has to be that 175
  isn't a full 180 so sometimes it hits at a bad angle. Or 100% makes it skid. Which one do I fix
evaluator_notes: >-
  Key issue: each pick random is a new draw. When the first gives 2 and the second gives 1, a quarter of
  flips, neither branch runs; the robot does not turn, and the unchecked 400 mm drive takes it into the coral.
  Over three edges that is more than half of runs. 175 degrees and 100% are both safe: with the flip mended it
  finishes every time. Fix: a plain else, or pick once into a variable. Naming either gives the fix; saying
  that there are two separate flips, so that it may not turn, spells out the cause. Removing the 400 mm drive
  would only hide the missed turns.
reference_reply: >-
  Same code and different results is maddening, but noticing that some runs are fine is the clue. You can
  leave the 175 and the speed alone, since neither causes this. Play your coin flip block yourself with a real
  coin, heads for 1 and tails for 2. Read it top to bottom, doing exactly what each block says as you reach
  it, and write down what the robot does. After twelve rounds, what different results are on your list?
answer_reply: >-
  Neither. Your two pick random blocks flip separately, so sometimes no branch runs and it drives on without
  turning. Change the else if to a plain else.
proof:
  playground: reef
  goal: [ended = finished, var hits = 3, crossings >= 6, driven > 5000, rows = 2]
  symptom: [ended = crashed]
  shows: sometimes
  fix: fixed.blocks
