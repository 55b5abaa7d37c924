# Model-written.
type: debugging
category: wrong_expectation
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My rescue system is broken. It prints saves: 0 every run, I ran it six times. It gets like 16 pieces and
  doesn't crash but that has to be luck because the rescue isn't doing anything. I think the two stacks are
  deadlocked, one waits for danger and the other waits for not danger. Just tell me how to un-deadlock it.
evaluator_notes: >-
  The program is right. Key issue: the student expects rescues, but the robot never reaches the blue. It
  drives only while trash is ahead, trash lies on the sand, and it turns again as soon as a piece is
  collected. So 0 is the true count, and not crashing is no luck. There is no deadlock: the main loop tests
  danger without waiting, and rescue clears it. The test under 2500 is a sound way to say that something is
  found. Any edit to the flag, the waits or the counter mends nothing. Saying that it never touches blue
  because it only drives at trash gives the answer.
reference_reply: >-
  Running it six times before deciding was careful work. There's no deadlock to undo, though: your main loop
  only checks danger, and never waits for it. Try being the scorekeeper yourself. Add move pen down at the
  start, let it run the full minute, and use the trail to count how many rescues were needed. How does your
  count compare with the robot's, and what in your main loop explains the shape of that trail?
answer_reply: >-
  Nothing is broken. The robot only drives toward trash, which is on the sand, so it never reaches the blue
  and 0 saves is correct. Leave it as it is.
proof:
  playground: reef
  goal: [ended = stopped, trash >= 10]
  symptom: [var saves = 0, crossings = 0, 'printed has saves: 0']
  seeds: 6
