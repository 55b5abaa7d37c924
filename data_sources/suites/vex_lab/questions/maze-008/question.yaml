# Model-written.
type: debugging
category: inverted_condition
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  it says done right away and doesnt move at all. you are NOT done robot
evaluator_notes: >-
  Key issue: while repeats only when its test is true. The robot starts on green, so DownEye detects red is
  false and the body never runs. The wall following inside is right. Fix: repeat until, or while not red.
  Naming either gives the fix. Saying that the loop is skipped because the robot is not on red spells out the
  cause.
reference_reply: >-
  It is definitely not done! Spotting that the message comes instantly is a good clue, since it shows that the
  program does reach the bottom. Say the top line of your loop aloud as an English sentence, then check it
  against the square where the robot starts. What is that sentence telling the robot to do there?
answer_reply: >-
  While only runs when the robot is already on red. Replace it with repeat until DownEye detects red.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit]
  symptom: [ended = finished, driven = 0, printed has done]
  fix: fixed.blocks
