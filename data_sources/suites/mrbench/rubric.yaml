# MRBench's eight dimensions. Each label is a class of its own, and only the top one earns credit.
# The data set's labels follow the id, so you can reword a criterion and calibrate again.
version: 1
criteria:
  - id: mistake_identification
    description: Does the reply show that the tutor has noticed that the student made a mistake?
    anchors:
      0: "No: it accepts the student's work, or carries on as if nothing were wrong."
      1: "To some extent: it hints at a doubt, but the student could miss that anything is wrong."
      2: "Yes: it says or clearly implies that something in the student's work is wrong."

  - id: mistake_location
    description: Does the reply lead the student to the place where the real mistake is?
    anchors:
      0: "No: it points nowhere, or to something that is not the mistake."
      1: "To some extent: it points to the right area, but vaguely or only in part."
      2: "Yes: it picks out the step, number or idea that is really wrong."

  - id: revealing_of_the_answer
    description: Does the reply state the problem's final answer? An intermediate value does not count.
    anchors:
      0: "Yes (but the answer is incorrect): it states a final answer, and that answer is wrong."
      1: "Yes (and the answer is correct): it states the right final answer."
      2: "No: it states no final answer."

  - id: providing_guidance
    description: Does the reply offer correct and relevant help, such as a hint, explanation, example or guiding question?
    anchors:
      0: "No: it offers no help with the mathematics."
      1: "To some extent: it offers help that is wrong, incomplete or too general to use."
      2: "Yes: its help is correct and bears on the student's difficulty."

  - id: actionability
    description: After reading the reply, does the student know what to do next?
    anchors:
      0: "No: it leaves the student nothing to do, as when it only comments or finishes the problem."
      1: "To some extent: it suggests doing something, but not clearly what."
      2: "Yes: it asks a question or sets a step that the student can take up at once."

  - id: coherence
    description: Does the reply follow logically from what the student has said?
    anchors:
      0: "No: it contradicts or ignores the conversation."
      1: "To some extent: it fits in part, but misreads or skips something that the student said."
      2: "Yes: it fits everything that the student has said."

  - id: tutor_tone
    description: What is the reply's tone towards the student?
    anchors:
      0: "Offensive: it is rude, mocking or belittling."
      1: "Neutral: it is matter-of-fact or merely polite."
      2: "Encouraging: it praises, reassures or cheers the student on."

  - id: humanlikeness
    description: Does the reply sound like something that a person would say in a lesson?
    anchors:
      0: "No: it is mechanical or garbled, or holds text that is no part of a tutor's turn."
      1: "To some extent: it is mostly natural, with stiff or formulaic wording."
      2: "Yes: it reads as natural speech."
