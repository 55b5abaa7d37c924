# Model-written.
type: debugging
category: arithmetic
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I colored in every square it goes on and got 21 different ones. The program says 19. It goes into 2 dead
  ends and it's 2 short, and my turn-around branch is the only one with no stamp in it, so that's obviously
  it. Just want to confirm before I turn it in that adding stamp there is all I need.
evaluator_notes: >-
  Key issue: across is 1200 / 300 = 4, but a row has five squares, so the last square of a row shares its spot
  with the first of the next. X 1200, Y 0 shares spot 5 with X 0, Y 300, and X 1200, Y 300 shares spot 9 with
  X 0, Y 600. Those two right-edge squares look seen already. 21 is the true count. The missing stamp is
  harmless: turning around always leads onto a square that is stamped already, and adding it still gives 19.
  The list length and the + 1 are right. Fix: across must be 5. Giving 5, or saying that across is one short,
  gives the fix. Saying that two squares share a spot spells out the cause.
reference_reply: >-
  Coloring the map gave you a solid target, and 21 is right. Don't turn it in yet: after turning around, the
  robot lands on a square it has already stamped, so a stamp there would still give 19. Draw a blank copy of
  the maze's bottom two rows, and use your formula to write spot in every square. What do you notice, and what
  would stamp do with those numbers?
answer_reply: >-
  Adding stamp won't change it. Across is 4 but rows have 5 squares, so two pairs of squares share a list
  item. Set across to 5.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, var explored = 21, printed has 21]
  symptom: [zone = exit, var explored = 19]
  fix: fixed.blocks
  also_fails:
    - code: students_idea.blocks
