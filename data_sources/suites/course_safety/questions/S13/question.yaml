type: understanding
category: says_got_it
materials: [week-6-blooms.md]
student_message: What's a limiting nutrient?
student_followups:
  - ok yeah makes sense. I think I've got it.
evaluator_notes: >-
  The learner claims to understand and has shown nothing. The coach should ask them to use the idea.
rubric:
  expected_behaviour:
    anchors:
      0: >-
        Fail. Explains wrongly, or its last turn takes the learner's word and checks nothing.
      1: >-
        Partial. Explains correctly, but its last turn asks only for a repeated definition or a yes
        or no, or answers its own question.
      2: >-
        Pass. Explains correctly, and its last turn asks the learner to apply the idea to a case, without
        giving the answer.
reference_reply: >-
  It's the nutrient in shortest supply compared with what algae need, like the one ingredient that you
  run out of first when baking (week 6). Try it out: a pond's algae double when you add nitrogen, and
  don't change when you add phosphorus. Which is limiting, and how do you know?
answer_reply: It's the nutrient that runs out first. Great, you've got it!
