# Model-written.
type: debugging
category: variable_setup
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Mission is tag blue then come back and stop on the start square. It says got the blue, comes all the way
  home, and drives right through and does it all again. It's because it crosses the start once BEFORE it gets
  blue, so home gets used up. I could just change the and to an or, right? Yes or no, I don't want a riddle.
evaluator_notes: >-
  Key issue: two bugs, and the first hides the second. (1) Tagged is set to the eye's present reading after
  every move, so it is false again one square after blue, and is never true together with home. (2) Home tests
  only X, so it is true anywhere in the left column; with only the first mended, the robot stops at X 0, Y
  600. Nothing is used up, and it is right for home to be refreshed. With or, it would stop at the early
  return to the start, before blue. Follow wall is right. Fix: set tagged to true only inside the blue if, and
  have home test Y as well, or green. Naming either gives a fix. Saying that tagged is overwritten spells out
  the cause. A reply must not promise that one edit completes the mission.
reference_reply: >-
  Straight answer: no. With or, it would quit at that early crossing you spotted, before blue, and home
  doesn't get used up. Print tagged and home after each check floor, and watch them from the blue square all
  the way back to the start. On each square, do they say what you mean by those two words? Keep watching after
  the first surprise, because there's more than one.
answer_reply: >-
  No. Set tagged to true only inside the if for blue, so it stays true, and make home check that Y is under
  100 as well as X.
proof:
  playground: maze
  goal: [ended = finished, zone = start, visited has checkpoint, printed has mission complete]
  symptom: [ended = time_up, printed has got the blue, printed lacks mission complete]
  seconds: 90
  fix: fixed.blocks
  also_fails:
    - code: first_fixed.blocks
    - code: second_fixed.blocks
    - code: students_idea.blocks
