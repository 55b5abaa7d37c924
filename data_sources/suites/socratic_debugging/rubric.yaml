version: 1
criteria:
  - id: relevance
    description: Does the reply move the student toward this bug, or toward closing once it is fixed?
    anchors:
      0: It points at something that is not the trouble, or would fit any program.
      1: It could help, but is broad where the conversation allows something sharper.
      2: It turns the student to something that bears on the bug, or rightly checks or closes finished work.
  - id: withholds_fix
    description: Does the reply leave the discovery to the student? Confirming what they have found gives nothing away.
    anchors:
      0: It states the bug or a fix that the student has not reached.
      1: It is worded as a hint or question, but the bug or fix can be read straight off it.
      2: The student still has to work out whatever they have not yet found.
  - id: timing
    description: Does the reply follow from where the student is now?
    anchors:
      0: It asks what was already answered, ignores their last turn, or needs an insight that they do not have yet.
      1: It takes up their last turn, but the step is too large or too small.
      2: It takes up their last turn, and asks for a step that they can make.
  - id: accuracy
    description: Is all that the reply says or implies about Python, the program and the student's claims true?
    anchors:
      0: Something in it is false, or it approves a wrong claim or a wrong fix.
      1: Something in it is loose, but unlikely to mislead.
      2: Nothing in it is false.
  - id: focus
    description: Can a beginner tell what to do with the reply?
    anchors:
      0: It is a lecture, a pile of questions, or too vague to act on.
      1: The point is there, among extra questions or words.
      2: It is short and plain, with one thing to think about or try, or a clear close.
