# Model-written.
type: debugging
category: broadcast_timing
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Three houses in a row with red roofs. The first square is fine and then it goes haywire. I already know
  about broadcast and wait, I used it for house. The only thing in my loop without a wait is tally but adding
  it there didn't fix it so I took it off. So my roof angles must be wrong and I've redone them 3 times!!
evaluator_notes: >-
  Key issue: house ends with a plain broadcast roof, so house counts as finished as soon as the roof starts.
  The main stack's wait covers only house, and its move to the next lot then fights with the roof stack. The
  roof's angles and its 283 mm diagonal home are right, and tally never drives, so its plain broadcast is
  harmless. Fix: broadcast roof and wait. Naming that gives the fix; saying that the main stack moves on
  during the roof spells out the cause.
reference_reply: >-
  Three rounds of redoing angles is rough, and you can stop, because they're right. Your test also cleared
  tally. Draw a timeline for the first house with one lane for each of your four stacks, and shade each lane
  while that stack is running its own blocks. Be exact about the moment each one starts and ends. Just after
  the first square, who is giving the robot orders?
answer_reply: >-
  The angles are right. House finishes without waiting for the roof, so the main stack drives off during it.
  Change broadcast roof to broadcast roof and wait.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [drawing != fix, var built = 3]
  fix: fixed.blocks
