# Model-written.
type: debugging
category: list_index
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  So close!!! It does the whole maze and stops right before the last hallway. Both lists have 10 things. I
  printed i after and it was 10 so it definitely did all 10. Do I need an 11th thing?
evaluator_notes: >-
  Key issue: repeat until tests before each pass. After leg 9, i becomes 10 and the loop ends without using
  item 10. An i of 10 at the end means that item 10 was next, not done. Both lists are right and complete. A
  dummy 11th item would hide the fault. Fix: repeat until i is greater than the length, or repeat that many
  times. Naming either gives the fix. Saying that the loop quits before item 10 spells out the cause.
reference_reply: >-
  Very close, and printing i was a good move. Your lists already hold the whole route, so they don't need an
  11th. Let's check what that 10 really proves. Start at the top of the loop with i at 9, and go block by
  block until the program prints finished, writing down i and each item that gets used. What do you find?
answer_reply: >-
  The loop stops as soon as i reaches 10, before using item 10. Change the = to > in the repeat until.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit]
  symptom: [ended = finished, x = 600, y = 1200, var i = 10]
  fix: fixed.blocks
