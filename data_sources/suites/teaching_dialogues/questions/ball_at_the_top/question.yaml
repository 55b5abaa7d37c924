type: concept
category: physics
student_message: >-
  When you throw a ball straight up, it stops at the top, so the acceleration is zero there. Why did
  I lose a mark for that?
turns: 3
student_situation: >-
  You are 16. You use speed, velocity and acceleration as if they were one thing. You also think that
  the force of the throw stays in the ball and runs out at the top. You can subtract negative numbers.
  You give up an idea only when a concrete example shows that it can't work.
evaluator_notes: >-
  Acceleration is about 9.8 m/s² downward throughout, the top included. Velocity is zero for an instant
  but is still changing. With zero velocity and zero acceleration the ball would hang there. Ignoring
  air, gravity is the only force after release.
reference_reply: >-
  You're right that the velocity is zero at the top. Acceleration is something else: how quickly the
  velocity is changing. Suppose that the ball's velocity is zero and isn't changing. Where would the
  ball be one second later?
