type: debugging
student_message: Is it 70?
variables:
  problem: Forty rows hold 30 bricks each.
