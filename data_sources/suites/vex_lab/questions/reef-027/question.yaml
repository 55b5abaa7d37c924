# Model-written.
type: debugging
category: coordinates
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I save how far it went in trip, then turn around and drive trip to get home. It always stops in the exact
  middle instead of home. Does it go slower on the way back or something?
evaluator_notes: >-
  Key issue: trip holds the Y coordinate at the strip, about 960, and not the distance travelled from Y =
  -800, about 1760. Driving 960 back ends at Y = 0. Speed does not affect drive for. Fix: add 800, or subtract
  the starting Y. Giving that gives the fix; saying that position is measured from the center and not from the
  start spells out the cause.
reference_reply: >-
  The words exact middle are a great observation, so hold on to them. Speed isn't it, because drive for goes
  its full distance at any speed. Sketch a Y number line with home, the middle and the blue edge labelled. Use
  it to work out how far the robot drove, and then what number your set block put in trip. How do those
  compare?
answer_reply: >-
  Position Y is measured from the middle, but you started at -800. Set trip to position Y + 800.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = -800 +- 20, crossings = 2]
  symptom: [ended = finished, y = 0 +- 15, crossings = 2]
  fix: fixed.blocks
