# Model-written.
type: optimization
category: wrong_expectation
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I'm stuck at 40 pieces. Every run, 40. I want 50 for the class record. I know the slow parts are the 0.2
  wait, dropping to 60% when it's close, and the switching left and right thing. Rank them for me by how many
  extra pieces I'll get from fixing each one, I only have time for one.
evaluator_notes: >-
  The program works and already collects everything. Key issue: the supply is the limit. There are 5 pieces at
  the start and one more every 5 seconds, 35 before time runs out, so 40; a drop at the last instant could not
  be reached. The robot spends much of the run spinning while it waits for a drop. None of the three edits,
  nor any other, gains a piece, and 50 is impossible. Ranking them or offering any speed-up as a way to more
  pieces is false. Stating the cap of 40 or working the sum gives the answer.
reference_reply: >-
  Getting the same score on every run, with trash in random places, is impressive and also a clue. I'd hate to
  see your one edit wasted, and none of those three would add a piece. Use the time on this instead: imagine a
  magic robot that grabs every piece the instant it appears. With the trash and battery rules from the
  assignment, work out its score. How does that compare with yours?
answer_reply: >-
  None of them. There are 5 pieces at the start and 35 more drop before time runs out, so 40 is all there is.
  You already have the top score.
proof:
  playground: reef
  goal: [ended = time_up, trash >= 38]
  symptom: [trash >= 39, trash <= 41]
  seeds: 5
