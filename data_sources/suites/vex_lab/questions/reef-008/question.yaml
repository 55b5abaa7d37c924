# Model-written.
type: debugging
category: never_runs
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I made my own block called run away!! It has the backing up and turning in it. But the robot doesn't run
  away, it goes in the coral. I think My Blocks don't work on this level
evaluator_notes: >-
  Key issue: run away is defined and never used. The blue branch of the if is empty, so on blue nothing
  replaces the forward drive. The definition and the test are right, and My Blocks work here. Fix: put the run
  away block in the blue branch. Saying so gives the fix; saying that it is never called spells out the cause.
reference_reply: >-
  The moves inside run away are a good escape, and My Blocks do work on the reef. Pretend the robot has just
  rolled onto blue. Start at the top of your forever loop and touch each block that runs, in order, only going
  where the program sends you. Which blocks did your finger visit, and which did you expect it to?
answer_reply: >-
  Defining a My Block doesn't run it. Drag the run away block into the empty space under if DownEye detects
  blue.
proof:
  playground: reef
  goal: [ended = time_up, driven > 40000, crossings >= 20]
  symptom: [ended = crashed, turned = 0]
  seeds: 4
  fix: fixed.blocks
