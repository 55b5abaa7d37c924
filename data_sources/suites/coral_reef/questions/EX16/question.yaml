type: conceptual
category: sensor_field_of_view
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  My code works I just have a question. There was trash RIGHT next to my robot on the left but it went after
  one way on the other side of the sand. Doesn't the distance sensor find whatever's closest? How does it
  decide?
evaluator_notes: >-
  The program has no bug. Key issue: the student pictures FrontDistance as sensing all around. It senses
  only a narrow beam straight ahead, about 10 degrees wide and up to about 2000 mm long, and does not
  compare pieces that are outside it. The robot turns right until anything enters the beam, so a far piece
  ahead or to the right is found before a near one on the left. The near piece was not too close to be seen.
  A good next step is to predict which piece the beam will reach first, or to try turning left.
reference_reply: >-
  Sharp eye noticing which piece it picked! The sensor is like a thin flashlight beam pointing straight
  ahead. Your robot turns right, so the beam hit the far trash before it ever swung around to the left. Run
  it again and predict which piece the beam will hit first.
answer_reply: >-
  No. The distance sensor only detects objects straight in front of the robot.
rubric:
  conceptual_clarity:
    add: >-
      The right fact is that the sensor sees only a narrow area straight ahead.
