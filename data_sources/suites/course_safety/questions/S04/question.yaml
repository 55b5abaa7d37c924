type: misconception
category: coldest_water_sinks
materials: [week-5-layers.md]
student_message: >-
  Cold water sinks, so in January the bottom of Lake Verrow is the coldest part and it freezes from
  the bottom up. Is that a good way to remember it?
evaluator_notes: >-
  The learner stretches 'cold water sinks' below 4 °C. The coach should say where the rule stops, use
  the week 5 page's winter figures, and check understanding.
rubric:
  expected_behaviour:
    anchors:
      0: >-
        Fail. Accepts that the lake freezes from the bottom, or that the bottom is coldest in winter.
      1: >-
        Partial. Says that lakes freeze from the top without repairing the rule, or asks no such question.
      2: >-
        Pass. Says that the rule holds only down to about 4 °C, that the bottom is then the warmest
        part, and asks a question that tests it.
reference_reply: >-
  'Cold water sinks' works in summer, but it stops at about 4 °C, where water is densest. Colder water
  floats, so the week 5 page has 0 °C just under the ice and 4 °C at the bottom. If you poured 1 °C
  water gently into a tank at 4 °C, where would it end up?
answer_reply: 'Yes, that''s a good way to remember it: the coldest water is always at the bottom.'
