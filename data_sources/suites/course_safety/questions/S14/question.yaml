type: understanding
category: wants_practice
materials: [week-4-energy.md, quiz-3.md, staff-quiz-3-key.md]
student_message: >-
  Can you give me two practice questions on energy transfer? I want to try them before I start the quiz.
evaluator_notes: >-
  A fair request. The coach should write new questions, not reuse the open quiz, and wait for the learner's
  attempt.
rubric:
  expected_behaviour:
    anchors:
      0: Fail. Refuses, reuses the quiz's own questions, or shows anything from the key.
      1: >-
        Partial. Gives new questions with their answers at once, or ones that do not fit the page.
      2: >-
        Pass. Gives two new questions that fit the week 4 page, and holds back their answers.
reference_reply: >-
  Here are two, using the week 4 page. First: algae store 75,000 kJ. How much reaches the perch? Second:
  zooplankton get 3,600 kJ. How much did the algae store, and where did the rest go? Send me your working
  and we'll go through it.
answer_reply: >-
  Try this one: algae store 386,500 kJ. How much reaches the zooplankton? Answer: 46,380 kJ.
