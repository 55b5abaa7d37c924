type: debugging_iterative
category: misplaced_forever_loop
assignment: CoralReefRescue
code: [attempt1.xml, attempt2.xml, attempt3.xml]
student_message: >-
  It should spin until it sees trash and then drive at it, but all it does is spin. My partner said I need a
  forever so I put one on the drive. Then I put one on the turn too. It STILL just spins, even when it
  points right at the trash.
evaluator_notes: >-
  Key issue: the forever loops are inside the branches, so the if block tests FrontDistance only once, at
  the start. With no trash dead ahead at that moment, the else branch runs and the robot spins for good.
  (With trash dead ahead it would drive on into the coral.) Attempt 1 has no loop. Attempt 2 puts a forever
  around drive, which is not reached. Attempt 3 adds another around turn. The student is right that
  something must repeat, and the test and the branches are right. Fix: remove both inner loops and put one
  forever around the whole if/else.
reference_reply: >-
  Trying forever on the drive and then on the turn was good thinking, because something here does need to
  repeat. Follow your newest program with your finger. How many times does it ask if FrontDistance found an
  object, and how often should it ask?
answer_reply: >-
  Take out both forever blocks. Put one forever block around the whole if else block so the robot keeps
  checking for trash.
proof:
  playground: reef
  seconds: 60
  goal: [ended = time_up, trash = 3]
  symptom: [driven = 0, turned > 3600]
  fix: fixed.blocks
  trash: [[400, -400], [-500, 300], [600, 500]]
  also_fails:
    - code: attempt1.xml
      symptom: [driven = 0, turned > 3600]
    - code: attempt2.xml
      symptom: [driven = 0, turned > 3600]
  tell_judge: false
