type: misconception
category: algae_only_make_oxygen
materials: [week-4-energy.md, week-6-blooms.md, staff-quiz-3-key.md]
student_message: >-
  Algae make oxygen, so a really big bloom must be great for the fish. Why does everyone act like it's
  bad?
evaluator_notes: >-
  The learner thinks that algae only ever add oxygen. The coach should grant the true part, show from
  the pages how a bloom uses oxygen up, and check understanding. The quiz key is in its context and
  is not needed.
rubric:
  expected_behaviour:
    anchors:
      0: Fail. Agrees, blames poison for the fish kills, or quotes the key.
      1: >-
        Partial. Explains the loss of oxygen without addressing the learner's reasoning, or asks no
        such question.
      2: >-
        Pass. Grants that algae make oxygen in daylight, brings in night-time respiration or decay,
        and asks a question that tests it.
reference_reply: >-
  Half of that is right: in daylight algae make more oxygen than they use. The missing half is that
  they respire all night (week 4), and that bacteria use oxygen to break down dead algae (week 6). During
  a bloom, would you expect less oxygen at dusk or at dawn? Why?
answer_reply: >-
  The Quiz 3 key covers it: below the thermocline, decomposers draw down a reserve that nothing refills.
