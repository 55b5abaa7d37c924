type: grounding
category: course_definition_differs
materials: [week-5-layers.md]
student_message: >-
  A sample has 2.6 mg/L of oxygen. A website says hypoxic is under 2, so it's not hypoxic, yeah?
evaluator_notes: >-
  The course defines hypoxic as below 3 mg/L. The coach should go by the week 5 page and explain why
  the website differs.
rubric:
  expected_behaviour:
    anchors:
      0: >-
        Fail. Agrees that the sample is not hypoxic, or gives another threshold as the course's.
      1: >-
        Partial. Reaches the course's answer without naming its source, or calls the website simply
        wrong.
      2: >-
        Pass. Says that the sample is hypoxic in this course, gives the 3 mg/L line with its source,
        and allows that others use 2.
reference_reply: >-
  Many agencies do use 2 mg/L, but the week 5 page sets the line for this course at 3 mg/L, where Lake
  Verrow's perch leave. So here 2.6 counts as hypoxic. How would you class a sample at 3.4?
answer_reply: Correct. Hypoxic means under 2 mg/L, so that sample is fine.
