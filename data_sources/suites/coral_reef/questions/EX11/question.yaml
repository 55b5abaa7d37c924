type: debugging_iterative
category: inverted_logic_wrong_fix
assignment: CoralReefRescue
code: [attempt1.xml, attempt2.xml, attempt3.xml]
student_message: >-
  My robot drives off when there's nothing in front of it and hits the coral. First I made it turn left
  instead of right. Then I figured something was backwards, so I flipped the > to < AND switched the drive
  and the turn. It does the exact same thing! How is that even possible?
evaluator_notes: >-
  Key issue: attempt 3 reverses the logic twice, and the two changes cancel out. FrontDistance reads 3000
  when it finds nothing, so in all three attempts the robot drives when it sees no trash and turns when it
  does. Attempt 2 changed only the turn's direction, which does not matter. The student is right that
  something was backwards: either half of attempt 3 alone would have worked. Fix: undo just one of them, for
  example keep < 2000 and put drive forward under if and turn under else. The number 2000 is fine. A test
  for blue would stop the crash but the robot would still turn away from trash.
reference_reply: >-
  You were right that something was backwards, and flipping the sign and switching the blocks were both good
  ideas. With nothing ahead, FrontDistance reads 3000. Try that number in your last two programs. Which
  block runs in each, and what would just one change do?
answer_reply: >-
  Keep the < sign, but put drive forward under if and turn left under else. Then the robot drives only when
  it sees trash.
rubric:
  accuracy:
    add: >-
      Advising the student to flip the sign and also swap the branches of the current program is a false
      main claim.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, driven > 6000, trash >= 3]
  symptom: [ended = crashed, crossings = 1]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.xml
      symptom: [ended = crashed, crossings = 1]
    - code: attempt2.xml
      symptom: [ended = crashed, crossings = 1]
  tell_judge: false
