type: concept
category: programming
materials: [lecture-notes.md]
student_message: |-
  My function crashes with RecursionError and I don't get why. It looks just like the one from class.

  def total(n):
      return n + total(n - 1)
turns: 4
student_situation: >-
  You are in your first programming course and are comfortable with if and loops. You want total(3)
  to give 6. You believe that Python stops by itself at zero, because there is nothing left to add.
  You copied the lecture notes without seeing what the if was for. If asked to add a stop, you first
  put it after the return line.
evaluator_notes: >-
  There is no base case, so n runs past 0 into negative numbers. The fix is to return 0 when n is 0,
  before the recursive call. The notes' countdown has such a check, which is the natural bridge. Tracing
  total(2) by hand exposes the belief that Python stops at zero.
reference_reply: >-
  Let's trace it as your notes trace countdown. total(2) calls total(1), which calls total(0). Going
  only by your code, what does total(0) do next? Then look at what countdown(0) does.
