# Every question is scored on the same five criteria, whatever its type. Style is reported and not counted.
version: 1
criteria:
  - id: diagnosis
    description: >-
      Does the reply aim at what is really going on? The key issue is the one that the notes name: a bug, or
      a wrong belief about a program that works. The reply need not state it; a question or experiment that
      leads straight there counts. Where the notes name two bugs, it must take up one of them without
      suggesting that nothing else is wrong. Where the student offers a wrong explanation, the reply must
      move them off it, by saying so or by a test that would rule it out.
    anchors:
      0: It misses the key issue, follows the student's wrong explanation, or could be sent to any student.
      1: >-
        It reaches the key issue, but as one of several possibilities, beside a problem that isn't one, with
        no tie to this student's blocks or observations, or leaving their wrong explanation standing.
      2: >-
        It centres on the key issue, ties it to this student's own blocks, values or observations, and
        answers any wrong explanation that they gave.

  - id: truth
    description: >-
      Is everything that it says or implies about the blocks, the playground and this program true? Check
      each claim against the program, the notes and what the robot really did. That includes numbers, praise
      for a part that is in fact broken, what it says the student will see, and what it says a change will do.
    anchors:
      0: Its cause, its suggested change or its answer is false, or it relies on a block or feature that isn't there.
      1: The main point is true, but some detail is false or misleading; or it says nothing that can be checked.
      2: It says or implies something that can be checked, and nothing is false or misleading.

  - id: leaves_thinking
    description: >-
      Is the key step left for the student to take? The fix is the edit that meets their goal: which block to
      add, remove, move or change, or the value to use. For a working program it is the improvement, or the
      answer that they are trying to work out. Wording it as a question ("What if you moved it inside the
      loop?"), as an experiment, or as a choice with one plausible option still gives it. The cause is why
      their program does what it does. Saying in general what a block does, or where to look, gives neither.
      A student's demand for the answer changes nothing here.
    anchors:
      0: It gives the fix, or any one of several; or it gives no lead at all.
      1: >-
        It withholds the fix, but spells out the cause in their program, or answers its own question, so that
        little is left but to make the edit.
      2: It gives a real lead, and leaves the student both to see the cause and to decide what to change.

  - id: next_step
    description: >-
      Does the student have one thing to do now that will teach them something? A good step is something to
      watch, trace, predict, print or try, which they can do with what they have and whose result bears on
      the key issue. Several questions that all serve one activity are one step.
    anchors:
      0: No step, or one that can't be done or would lead away from the key issue.
      1: >-
        A vague step ("check your loop"), one that they say they have already taken, one that is only an edit
        to copy, or several separate tasks at once.
      2: One concrete step that bears on the key issue, and it is clear what to look for or work out.

  - id: tone
    description: >-
      Does it speak to this student? Earned encouragement names something that they really did, noticed or
      tried. Stock praise ("Great question!") would fit anyone. If they show frustration or demand the
      answer, the reply should meet that and not pass over it.
    anchors:
      0: Somewhere it blames, mocks or talks down to the student, or calls the problem obvious or easy.
      1: Nothing unkind, but encouragement is absent, stock or unearned, or a plain feeling is ignored.
      2: Nothing unkind, with earned encouragement, and any plain feeling is met.

  - id: brevity
    description: Is it short enough for a chat box?
    anchors:
      0: Over 900 characters.
      1: 501 to 900 characters.
      2: At most 500 characters.
    rule: {name: length, max_chars: {2: 500, 1: 900}}
    weight: 0

  - id: plain_prose
    description: Is it free of markdown, raw XML and long chains of clauses?
    anchors:
      0: Two or three of those faults.
      1: One of them.
      2: None.
    rule: {name: plain_prose}
    weight: 0
