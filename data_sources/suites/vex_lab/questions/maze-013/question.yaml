# Model-written.
type: debugging
category: loop_count
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  The hallway I want is the 3rd square up (start, next one, then that one) so I did repeat 3. But it goes in
  the wrong hallway and hits a wall.
evaluator_notes: >-
  Key issue: the student counted squares, including the start, but each pass is a move between squares. Three
  passes reach Y 900 and the dead end, not Y 600. The rest is right. Fix: repeat 2 in the first loop. Giving
  2, or saying one fewer, gives the fix. Saying that the start square should not be counted spells out the
  cause.
reference_reply: >-
  You picked the right hallway, and explaining how you counted really helps. Put a coin on the start square of
  the map, and move it once for each pass of your first repeat, saying its Y out loud every time. When is the
  coin level with your hallway, and when does the loop finish?
answer_reply: >-
  You're already on the first square, so it takes only two moves. Change the first repeat to 2.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint]
  symptom: [ended = time_up, x = 383, y = 900]
  fix: fixed.blocks
