# Model-written.
type: conceptual
category: rotation_or_heading
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  9 turns times 90 is 810, but drive rotation says 90. I know heading starts over at 360, that's why I used
  rotation, it's supposed to be the total. But 810 minus 720 is 90 so it's starting over too! Why have two
  blocks that do the same thing?
evaluator_notes: >-
  Key issue: the program and the reading are right. Rotation does not start over; it is a signed total, with
  rights adding and lefts subtracting. Five rights and four lefts leave 90, and it never passes 180 on this
  route. That 810 - 720 is also 90 is a coincidence. The student should work out that left turns cancel right
  ones. Saying that, or giving the sum 450 - 360, gives the answer.
reference_reply: >-
  Spotting that 810 minus 720 is 90 was clever, but it's a coincidence: rotation doesn't start over at 360.
  You can check by printing drive rotation on a new row after every turn. If your idea were right, it would
  climb 90, 180, 270 and then drop to 0. Write each real number beside its corner on the map. What rule is it
  following?
answer_reply: >-
  It isn't starting over. Rights add and lefts subtract, so five rights and four lefts make 450 - 360, which
  is 90.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit]
  symptom: [zone = exit, turned = 810, "printed has total turning: 90"]
