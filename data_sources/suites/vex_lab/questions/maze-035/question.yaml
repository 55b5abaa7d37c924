# Model-written.
type: debugging
category: rotation_or_heading
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  No color sensor challenge: it keeps track of its own row and col and stops at 4,4. But it announces the exit
  2 squares early, the second it comes up into the last hallway. I watched col and row all through both dead
  ends and all four directions counted perfectly. It's got to be my not/or thing quitting as soon as row is 4.
  How do I rewrite it?
evaluator_notes: >-
  Key issue: facing holds drive rotation, a running total. In the two dead ends the robot reaches west by
  right turns, so it reads 270 and col is counted. On the hallway at Y 900, from X 1200 to X 600, it has
  reached west by a left turn from 0, so it reads -90, no if matches, and col stays 4 for two moves. At X 600,
  Y 1200 both variables are 4. The not/or test is right, and is the same as both being at least 4; row was
  also 4 in the first dead end, without stopping. The separate ifs and choose are right. Rotation never passes
  270 on this run. Fix: use drive heading, or also handle -90. Naming either gives the fix. Saying that facing
  is -90 there, or goes negative, spells out the cause.
reference_reply: >-
  Watching both dead ends was careful testing, and it clears your not/or too: row was 4 in the first one and
  the robot kept going. Your test covered only the early part of the trip, though. Print facing and col at the
  end of update map, and follow the last six moves on the map. Where does col first disagree with the robot's
  real column, and what do your four ifs make of that move?
answer_reply: >-
  The loop test is fine. Going west on the Y 900 hallway, drive rotation is -90 and not 270, so col never goes
  down. Set facing to drive heading instead.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, var col = 4, var row = 4]
  symptom: [ended = finished, x = 600, y = 1200, var col = 4, var row = 4]
  fix: fixed.blocks
  also_fails:
    - code: students_idea.blocks
