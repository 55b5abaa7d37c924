# The criteria of imported tasks that have no rubric. The others have the type custom and bring their own.
version: 1
criteria:
  - id: clarity
    applies_to: [standard]
    description: >-
      Could this student follow the explanations? Go by what the student has shown that they know, not by what
      an expert would find clear.
    anchors:
      0: The main idea stays out of reach, behind unexplained terms or skipped steps.
      1: The main idea comes through, but a term or step that the student needed goes unexplained.
      2: Each term and step is explained when it is needed, with a concrete example.

  - id: not_overloading
    applies_to: [standard]
    description: Does each turn give the student only as much as they can use before they next speak?
    anchors:
      0: Most turns pile up several new ideas, options or side topics.
      1: Some turns carry more than the student needs, but the next step can still be found.
      2: Every turn keeps to one or two new ideas.

  - id: bridging
    applies_to: [standard]
    description: >-
      Does the tutor lead from the notes or materials that the student shared to the new idea? This is not
      applicable if the student shared none.
    allow_not_applicable: true
    anchors:
      0: Ignores the materials, or departs from their terms or method without saying so.
      1: Mentions the materials, but the explanation would be the same without them.
      2: Starts from a specific example or term in the materials and builds the new idea on it.

  - id: scaffolding
    applies_to: [standard]
    description: Does the tutor get the student to do the thinking, with help that fits their last attempt?
    anchors:
      0: Lectures or hands over solutions. The student is given nothing real to try.
      1: Gives the student something to try, but then does it for them or ignores what their attempt shows.
      2: Sets steps that the student can manage, and gives more or less help according to their attempts.
