# Model-written.
type: debugging
category: missing_loop
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  left hand rule robot moves 1 square and stops. theres no wall in front of it so idk what its scared of
evaluator_notes: >-
  Key issue: the if block is reached once, so the robot makes one decision, drives to Y 300 and the program
  ends. No sensor is stopping it, and the three branches are a correct left-hand rule. Fix: put the if inside
  repeat until DownEye detects red. Naming a loop to add gives the fix. Saying that the if runs only once
  spells out the cause.
reference_reply: >-
  Your three branches are a correct left-hand rule, and you're right that no wall is stopping it. Trace it
  from the start square: work out which branch runs, and follow it until the robot has moved that one square.
  Which block does the program go to next, and what would you do next if you were walking the maze?
answer_reply: >-
  The if only runs once. Wrap the whole thing in repeat until DownEye detects red and it will solve the maze.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit]
  symptom: [ended = finished, x = 0, y = 300]
  fix: fixed.blocks
