type: debugging
student_message: Why does it stop?
assignment: Reef
code:
- VEX.xml
evaluator_notes: There is no loop.
rubric:
  hint:
    add: Naming the loop tells.
