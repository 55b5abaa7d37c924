# Model-written.
type: debugging
category: leftover_state
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  First trip across is super fast and then it's a snail the rest of the time. 6 edges takes almost a minute. I
  guess 100% drains the battery?
evaluator_notes: >-
  Key issue: careful turn sets the drive velocity to 20%, and that lasts after the My Block ends. The 100% is
  set once, before the loop. The battery does not affect speed. Fix: set 100% again after the reverse or at
  the top of the loop, for about 19 seconds. Saying so gives the fix; saying that the 20% is never undone
  spells out the cause.
reference_reply: >-
  You pinned down exactly when it changes, after the first trip, and that's the best clue. The battery lasts
  three minutes at any velocity, so it's innocent. Write the drive velocity on a sticky note, and follow your
  program through two passes of the loop, changing the note only when a block says to. What's on it as each
  trip begins?
answer_reply: >-
  Careful turn leaves the velocity at 20%. Add set drive velocity to 100% at the end of that My Block.
proof:
  playground: reef
  goal: [ended = finished, crossings = 12, seconds < 25]
  symptom: [ended = finished, crossings = 12, seconds > 40]
  seeds: 4
  fix: fixed.blocks
