# Model-written.
type: debugging_iterative
category: branch_order
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  I'm doing the trick where you keep your right hand on the wall. But it zooms past the openings on its right
  and just goes up and down the left side forever. I changed 200 to 250 in case the right sensor couldn't see
  the gap and it's exactly the same.
evaluator_notes: >-
  Key issue: the test for a clear way ahead comes first, and only the first true branch runs, so the right
  sensor is asked only when there is a wall ahead. The robot passes the opening at Y = 600 every time. The
  sensor is fine: a wall reads 150 and a gap 450 or more, so 200 and 250 both work, which is why the attempts
  behave alike. Each branch's own blocks are right. Fix: test the right side first, then the front. Telling
  the student to swap or reorder the tests gives the fix. Saying that the front branch wins, so that the right
  is never tested there, spells out the cause.
reference_reply: >-
  Changing just that number was a fair test, and it told you something: 200 and 250 can both tell a wall from
  a gap, so the sensor is fine. Imagine the robot at X 0, Y 600, facing up the map. Work out what each sensor
  reads there, then follow your if block with your finger. What does it do, and what would your hand on the
  wall do?
answer_reply: >-
  Your if block checks the front first, so it only looks right when it is blocked. Put the rightdistance test
  and its blocks first, and the FrontDistance test second.
proof:
  playground: maze
  goal: [ended = finished, zone = exit]
  symptom: [ended = time_up, visited lacks checkpoint, x <= 310]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = time_up, visited lacks checkpoint, x <= 310]
