# Model-written.
type: debugging
category: missing_loop
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  i told it if it sees blue back up and turn but it drives right over the blue into the coral. is the down eye
  broken
evaluator_notes: >-
  Key issue: the if is tested once, at the very start, while the robot is on sand. The stack then ends and the
  plain drive carries on into the coral. The eye works, and the blocks inside the if are good. Fix: put the
  drive and the if in a forever loop (a wait until blue mends one bounce). Mentioning a loop or a wait until
  as the thing to add gives the fix. Saying that it checks only once, before it gets there, spells out the
  cause.
reference_reply: >-
  Backing up before you turn is a good escape plan, and the eye is working. Be the computer for a moment: put
  your finger on when started and move it down the blocks, knowing that drive forward goes straight on to the
  next block. Each time your finger reaches the blue question, write down where the robot is. What does your
  list look like?
answer_reply: >-
  The eye is fine. Your if only runs once, at the start. Wrap drive forward and the whole if in a forever loop
  so that it keeps checking.
proof:
  playground: reef
  goal: [ended = time_up, driven > 40000, crossings >= 20]
  symptom: [ended = crashed, turned = 0, seconds < 5]
  seeds: 4
  fix: fixed.blocks
