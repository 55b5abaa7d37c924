# Model-written.
type: debugging
category: competing_stacks
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It should zigzag around and stop after 4 edge rescues. But at the very first edge it twitches, turns, prints
  1 2 3 4 and quits. It never backs up properly. We did this in class, it's counting the same edge over and
  over so I need a wait until not blue. It can't be the zigzag, that's locked out by my safe variable. Just
  tell me where the wait goes.
evaluator_notes: >-
  Key issue: safe is tested only before zigzag starts, and a zigzag under way carries on. The rescue's reverse
  replaces its move, so it goes on to its next, which replaces the reverse, and so on: the stacks cancel each
  other's moves within moments, the robot stays at the edge, and each failed rescue is counted. The repeated
  count is a result and not the cause. A full 300 mm reverse would clear the blue, and adding a wait until not
  blue after the print does not mend it. Fix: have zigzag wait for safe before each move, or do the rescue and
  the zigzag in one stack. Naming either gives the fix; saying that zigzag keeps running and overrides the
  rescue spells out the cause.
reference_reply: >-
  Connecting this to class was good thinking, and you noticed something that idea can't explain: it never
  backs up properly. A full 300 mm reverse would already get it off the blue, so I won't place that wait. Test
  the lockout instead. Print safe after each of the four moves inside zigzag, one per row, and run it. If the
  lock works the way you think, what should those rows say? What do they say at the edge?
answer_reply: >-
  A wait for not blue won't mend it. Safe is only checked before zigzag starts, so its moves keep cancelling
  the rescue. Put wait until safe before each of the four moves in zigzag.
proof:
  playground: reef
  goal: [ended = stopped, var rescues = 4, crossings = 8, driven > 6000]
  symptom: [ended = stopped, var rescues = 4, driven < 5000]
  seeds: 4
  fix: fixed.blocks
  also_fails:
    - code: guess.blocks
