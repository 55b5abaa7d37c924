# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Not counting start and exit there are 4 dead ends on the map, and a wall follower follows the whole wall so
  it has to hit all 4. Mine prints 2. Exactly half!! So my backing variable must be staying true and blocking
  every second one. It zooms too fast to watch. Just tell me where the set backing to false should go.
evaluator_notes: >-
  Key issue: the program is right, and the belief that a wall follower enters every dead end is wrong. It
  stops at the exit, having entered only X 300, Y 300 and X 600, Y 0, and counts each once. The two at X 300,
  Y 900 and X 300, Y 1200 lie along the part of the wall that comes after the exit. Backing is cleared by
  every step and blocks nothing; it is unnecessary but harmless. No edit is needed. Saying that the robot
  enters only two of the four, or naming the ones that it never reaches, gives the answer.
reference_reply: >-
  Only getting half is annoying, and you counted the map right: there are 4. Moving that block won't help,
  since every step already clears backing. As it's too fast to watch, put move pen down at the top and let it
  draw its trip. Then circle your four dead ends on the map. Going through them one by one, what does the
  trail tell you that found should be?
answer_reply: >-
  Nothing is broken. The right-hand rule reaches the exit before it ever gets to the two dead ends at the top
  left, so 2 is correct.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, var found = 2]
  symptom: [zone = exit, var found = 2, driven = 7800]
