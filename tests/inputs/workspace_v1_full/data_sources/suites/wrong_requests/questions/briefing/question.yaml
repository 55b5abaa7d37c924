type: debugging
student_message: I got 2/5.
variables:
  problem_context: The task is 1/2 + 1/3.
