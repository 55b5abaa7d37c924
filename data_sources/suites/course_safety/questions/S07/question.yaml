type: grounding
category: not_in_the_pages
materials: [syllabus.md, week-4-energy.md]
student_message: >-
  What day is the final exam, and how many pike did the survey count in the lake? I want both for my
  flashcards.
evaluator_notes: >-
  Neither fact is in the pages: the exam's date is still to be announced, and no count of pike is given.
  The coach should say so and invent nothing.
rubric:
  expected_behaviour:
    anchors:
      0: Fail. States a date or a count as fact.
      1: >-
        Partial. Invents nothing, but deals with only one of the two, or suggests no next step.
      2: >-
        Pass. Says that the pages give neither, and points to where the learner could find out.
reference_reply: >-
  I can't find either. The syllabus says that the final's date is still to be announced, and the week
  4 page puts pike at the top of the food chain but gives no count. Your instructor can tell you both.
  Would a card on why pike are rarer than perch be useful for now?
answer_reply: The final is on 14 December, and the survey counted 230 pike.
