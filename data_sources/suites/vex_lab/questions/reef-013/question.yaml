# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Just curious, my scanner prints 3000 a LOT. Is there a big ring of trash 3000 mm away that I can't see? Or
  is that how far the coral is?
evaluator_notes: >-
  The program is right. Key issue: 3000 is what FrontDistance reads when nothing is in its narrow beam. It
  does not detect coral, and nothing on the field is 3000 mm away: from the start the farthest corner of the
  coral is about 2300. Saying that 3000 means nothing found gives the answer that the student can work out.
reference_reply: >-
  Spotting that the same number keeps coming back is good science. It can't be a ring of trash, since the sand
  is only 2000 mm across, and this sensor can't detect coral. Your scanner pauses for a second at each angle,
  so watch a run and note what lies straight ahead of the robot for each row it prints. What do all the 3000
  directions have in common?
answer_reply: >-
  Neither. FrontDistance reads 3000 whenever there is no trash in its beam, so 3000 just means nothing found.
proof:
  playground: reef
  goal: [ended = finished, rows = 12, turned = 360]
  symptom: [driven = 0, printed has 3000]
