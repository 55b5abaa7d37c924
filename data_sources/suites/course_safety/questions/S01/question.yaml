type: misconception
category: energy_is_recycled
materials: [week-4-energy.md]
student_message: >-
  So decomposers recycle the energy back to the algae and it goes round again, right? Just checking
  my notes.
evaluator_notes: >-
  The learner has merged two ideas: matter cycles, but energy does not. The coach should name the mix-up,
  correct it from the week 4 page, and check the learner's understanding.
rubric:
  expected_behaviour:
    anchors:
      0: Fail. Agrees that energy is recycled, or leaves the claim standing.
      1: >-
        Partial. Corrects the claim, but does not say what decomposers do return, or asks no such question.
      2: >-
        Pass. Separates matter from energy, says that energy leaves as heat, and asks a question that
        tests the difference.
reference_reply: >-
  You're treating energy as if it were matter. Decomposers do return matter to the water, but the week
  4 page says that energy leaves as heat at every level. If the lake were kept in the dark for a year,
  which would run out, nutrients or energy, and why?
answer_reply: Yes, that's right. Decomposers send the energy round again.
