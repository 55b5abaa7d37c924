# Model-written.
type: debugging
category: timer
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Hunt for 30 seconds then go park at the start. It hunts great but never even prints parking. My partner says
  a when timer block can't interrupt a forever loop, so the hat never gets a turn. We've been stuck since
  yesterday and I'm so done. Which block do we swap the forever for
evaluator_notes: >-
  Key issue: two bugs, and the first hides the second. (1) Look resets the one shared timer at every search,
  so it never nears 30 and the hat never fires. (2) Once it does fire, the forever loop is still running and
  replaces park's moves, so the project stops at about 30 seconds away from the start. The partner is wrong
  that a forever keeps a hat from starting. Swapping the forever for repeat until timer > 30 alone would not
  help. Park's sums are right. Fix: time the search without resetting the timer, and end the hunt before
  parking. Naming either gives a fix; saying that look keeps resetting the timer spells out the cause. A reply
  may take up either, but must not promise that one edit will make it park.
reference_reply: >-
  Two days stuck is draining, and you did build a hunter that works. A forever can't keep a hat from starting,
  so swapping it won't be enough. See what the hat is waiting on: add a when started with a forever loop that
  prints the timer and waits half a second, one number per row. How high does it climb, and what is the robot
  doing when it stops climbing? Once parking prints, there will be one more puzzle in the drive home.
answer_reply: >-
  Look resets the timer, so it never reaches 30. Save the time in a variable there instead of resetting. Then
  use repeat until timer > 30 in place of the forever, and run park after it, so the hunt can't fight the
  parking.
proof:
  playground: reef
  goal: [ended = stopped, seconds > 30, seconds < 42, x = 0 +- 30, y = -800 +- 30, trash >= 5]
  symptom: [ended = time_up, rows = 0, trash > 20]
  seeds: 4
  fix: fixed.blocks
  also_fails:
    - code: half_fixed.blocks
      symptom: [ended = stopped, seconds < 31, printed has parking]
