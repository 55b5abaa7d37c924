type: concept
category: history
materials: [source-b.md]
student_message: >-
  My teacher says I have to evaluate this source. It's biased so it's useless, right? Is that all I
  write?
turns: 3
student_situation: >-
  You are 15. You sort sources into true and biased, and think that biased ones should be thrown away.
  You skipped the caption. You answer in short sentences, and can spot a motive when you are pointed
  to who wrote something and for whom.
evaluator_notes: >-
  The source is an invented classroom exercise. A mill owner who is writing to stop a law has reason
  to flatter conditions, so it is weak evidence of children's health. It is good evidence of how owners
  argued, and it admits a twelve-hour day and workers aged nine. Usefulness depends on the question
  asked.
reference_reply: >-
  You've spotted that it takes a side, which is a good start. That can make it useful. Read the caption
  first: who is writing, to whom, and what does he want to happen?
