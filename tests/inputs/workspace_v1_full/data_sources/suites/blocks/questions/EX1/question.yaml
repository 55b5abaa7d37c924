type: debugging
assignment: Reef
code:
- VEX.xml
student_message: Why does it stop?
materials:
- sensors.md
evaluator_notes: There is no loop.
reference_reply: What happens after the last block?
answer_reply: Add a forever loop.
rubric:
  hint:
    add: Saying forever states the fix.
