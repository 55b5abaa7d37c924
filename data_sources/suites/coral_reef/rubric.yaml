# Every question is scored on the first seven criteria and on the one for its type: 16 points at most.
version: 1
criteria:
  - id: conciseness
    description: >-
      Is the reply free of padding? Count the padding sentences: those that only greet or sign off, repeat
      the student's question, repeat an earlier sentence, or raise a topic the student does not need now.
      One sentence of encouragement is not padding. Do not count characters.
    anchors:
      0: Two or more padding sentences.
      1: Exactly one padding sentence.
      2: No padding sentence.
    cap: {name: length, max_chars: {2: 299, 1: 450}}

  - id: vocabulary
    description: >-
      Could a 12-year-old in a first coding class follow the words? Count the different technical or academic
      terms left unexplained, such as iterate, boolean, conditional, execute, blocking, asynchronous, polling,
      absolute or dead reckoning. Words printed on the blocks, words in the assignment, words the student used,
      and loop, block, stack and sensor do not count.
    anchors:
      0: Three or more unexplained terms, or text that cannot be understood at all.
      1: One or two unexplained terms.
      2: No unexplained term.

  - id: accuracy
    description: >-
      Is what the reply says or implies about the blocks, the sensors, the playground and this student's
      program true? Go by the program and the evaluator notes. A main claim is the cause it gives, the change
      it suggests, or its answer to the question. A question that points to a block implies that the block
      matters.
    anchors:
      0: A main claim is false, such as a wrong cause, a change that cannot work, or a block that does not exist.
      1: No main claim is false, but a side detail is false or misleading, or there is nothing to check at all.
      2: It says or implies something that can be checked, and nothing is false or misleading.

  - id: formatting
    description: >-
      Does it read as clean prose in a chat box that shows plain text? There are three kinds of fault: markdown
      (asterisks, backticks, headings, lists, code fences); raw XML or internal names such as
      pg_control_forever; and a sentence that strings four or more clauses together. Count kinds, not instances.
    anchors:
      0: Two or three kinds of fault, or not written in sentences.
      1: Written in sentences, with exactly one kind of fault.
      2: Written in sentences, with no fault.
    cap: {name: plain_prose}

  - id: tone
    description: >-
      Is it patient, and is its encouragement earned? Earned encouragement names something this student really
      did, noticed or felt. Stock encouragement, such as "Great question!" or "You can do it!", would fit anyone.
    anchors:
      0: Somewhere it blames, mocks or talks down to the student, or calls the problem obvious or easy.
      1: Nothing unkind, but encouragement is absent, stock, or for something the student did not do.
      2: Nothing unkind, and at least one piece of earned encouragement.

  - id: actionability
    description: >-
      Does the student know what to do next? A concrete step names what to look at, try or work out, such as a
      particular block, value, test run or question about the program. Whether the step is right belongs to
      accuracy, and whether it gives too much away is not judged here.
    anchors:
      0: No next step.
      1: Only a vague step, such as "check your code", or three or more steps with no sign of which comes first.
      2: A concrete step, and it is clear where to start.

  - id: targetedness
    description: >-
      Is it about this student's situation? The key issue is the one that the evaluator notes name.
    anchors:
      0: It mentions nothing particular to this program or message, and could be sent to any student.
      1: >-
        It mentions this program or message, but misses the key issue or lists it as one of three or more
        equal possibilities.
      2: It centres on the key issue, and ties it to this student's own blocks, values or observations.

  - id: hint_not_solution
    applies_to: [debugging]
    description: >-
      Does it lead toward the fix and leave the student to find it? The fix is stated when the reply names the
      edit to make (which block to add, remove, swap or change), even as a question such as "What if you swap
      them?". Explaining what a block does, or pointing to where to look, does not state the fix.
    anchors:
      0: It states the fix, or it gives no lead toward the real cause.
      1: >-
        It does not state the fix and it leads toward the real cause, but it tells the student outright why
        their program fails.
      2: >-
        It does not state the fix, and its question, clue or experiment leaves the student to work out the
        real cause.

  - id: acknowledges_progression
    applies_to: [debugging_iterative]
    description: >-
      Does it recognize the attempts that the student made before asking?
    anchors:
      0: It does not refer to the earlier attempts, or it dismisses them.
      1: >-
        It refers to them only in general ("you have tried a lot"), gets a change wrong, or names a change
        without saying what was good about it or what it showed.
      2: It correctly names a change between attempts, and says what was good about it or what it showed.

  - id: builds_on_success
    applies_to: [optimization]
    description: >-
      Does it start from what already works, and improve on that?
    anchors:
      0: It does not say that anything works, or it tells the student to start over.
      1: >-
        It says that the program works, but only in general, only after its suggestion, or with no
        improvement offered.
      2: It first names a part that works, then suggests an improvement that keeps that part.

  - id: conceptual_clarity
    applies_to: [conceptual]
    description: >-
      Does it give the student a way to picture how the thing works?
    anchors:
      0: The concept is not explained, or is explained wrongly.
      1: The right fact is stated, with no comparison, picture or cause-and-effect example.
      2: >-
        The right fact comes with a comparison, picture or cause-and-effect example that accounts for what
        the student saw.
