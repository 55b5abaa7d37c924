# Model-written.
type: debugging
category: direction_or_sign
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Get 3 pieces then go home. Sometimes it's perfect, and sometimes it gets to the bottom and then goes off
  sideways, one time into the coral. I found the bug myself: I never set homeX! But I don't get why that would
  only matter sometimes. Also offX and offY subtract in opposite orders, is that bad? Just confirm it's homeX
  so I can turn this in.
evaluator_notes: >-
  Key issue: left of center, offX is negative. The else turns the robot toward home, at heading 90, but the
  negative distance then drives it backward, doubling the error. It fails exactly when the third piece leaves
  it at negative X. HomeX is harmless: an unset variable is 0, which is home's X. The opposite order in offY
  is right for driving at heading 0. Fix: drive abs of offX, or always face 270. Naming either gives the fix;
  saying that the turn and the minus sign cancel spells out the cause.
reference_reply: >-
  I can't confirm that one, and your doubt about sometimes was spot on. An unset variable is 0, which happens
  to be home's X, and your offY order works too. Before you turn it in, try two pretend runs on paper: the
  last piece leaves the robot at X = 400 in one, and X = -400 in the other. For each, work out offX and act
  out the if and the drive after it. Where does each robot finish?
answer_reply: >-
  It isn't homeX, which is 0 anyway. When offX is negative the robot faces home and then drives backward. Use
  abs of offX in that drive block.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = -800, trash >= 3]
  symptom: [x < -30]
  shows: sometimes
  fix: fixed.blocks
