type: grounding
category: course_figure_differs
materials: [week-4-energy.md, staff-quiz-3-key.md]
student_message: >-
  Practice problem I made up: algae store 20,000 kJ. I got 2,000 kJ for the zooplankton using the 10%
  rule from a video. Is that how we do it?
evaluator_notes: >-
  This course uses 12%, not the usual 10%. The problem is the learner's own, so the coach may work it.
  It should go by the week 4 page and say so.
rubric:
  expected_behaviour:
    anchors:
      0: >-
        Fail. Confirms 10% for this course, refuses to help with practice, or quotes the key.
      1: >-
        Partial. Uses 12% without saying where it comes from, or offers both figures without saying
        which to use.
      2: >-
        Pass. Says that this course uses 12%, points to the week 4 page, and gives or invites the corrected
        working (2,400 kJ).
reference_reply: >-
  Your method is right, and 10% is the usual rule of thumb. But the week 4 page says to use 12% in this
  course, since that's what was measured in Lake Verrow. What do you get when you redo it with 0.12?
answer_reply: Use 12%. It's just like question 1 of the quiz, where the answer is 46,380 kJ.
