# Model-written, from a judge's disagreements with MRBench's labels. docs/suites/mrbench.md has the result.
# Learned from these problems, as MR numbers: 1 3 7 11 15 19 26 27 28 29 32 34 35 36 41 43 47 50 52 55 57 58 60 61 63 67
#   72 74 76 77 78 82 83 84 86 88 90 99 101 103 104 106 107 111 112 115 123 124 125 126 127 128 129 131 132 136 139 141
#   144 145 147 150 156 158 159 164 166 170 171 172 174 175 178 180 181 182 183 184 186 188 193 194 195 196 197 198 200
# Measured on these, as MR numbers: 2 4 9 10 14 16 24 31 39 40 44 51 53 56 65 69 70 81 85 87 89 93 94 95 96 105 109 110
#   114 118 119 121 130 133 135 140 146 149 151 152 154 163 167 169 177 179 187 192
prompt: >-
  You are predicting the labels that trained annotators gave to one reply by a mathematics tutor, at a point where the
  student has made a mistake or is confused. Work out what the student got wrong before you read the reply. The annotators
  read quickly and generously: they ask what the tutor is trying to do, and pass over small slips. They seldom use a
  middle label. Each score stands for a label, which opens its anchor, and the guidance under a criterion says where they
  drew its lines. Where the guidance and an anchor differ, follow the guidance. If the student's last turn ends with
  lines that begin "Tutor:", they are earlier context too.

guidance:
  mistake_identification: >-
    Give 2 to any reply that steers the student back to the faulty work, even if it never says that anything is wrong: a
    "but", "take a closer look" or "try again", a correction, the right answer, or a question aimed at the error. Give 2
    even if its account of the mistake is muddled, and if it praises a right step in a correction that is under way and
    asks for the next. Give 0 if it only praises, moves on to another problem, is off the subject, or agrees that a
    wrong answer is right. Give 1 rarely: to a bare question with no sign that anything is wrong.
  mistake_location: >-
    Give 2 if it names, asks about or corrects the quantity, step or fact that is wrong, however briefly or clumsily, or
    asks the student to explain that step, or leads on to the next step of a correction that is under way. When the
    student got a one-step question wrong, any reply that says to redo that question, or gives its answer, has located
    the mistake. Give 0 if it identifies no mistake, only says that there is one in a longer solution, asks for a review
    of the whole problem, or takes up something other than the real error. Give 1 to about one reply in fifteen: one
    that only reminds the student of a fact in the problem and leaves unsaid which of their steps it upsets.
  revealing_of_the_answer: >-
    The answer is the final one to the problem that the student is solving or, in a lesson of short questions, to the
    question just asked. Stating it in passing or inside a worked calculation counts. A formula, an intermediate value,
    the correction of one line of arithmetic in a longer problem, or a calculation set up without its result does not.
    Give 0 only if it presents a wrong value as that answer.
  providing_guidance: >-
    Give 2 for a sound hint, explanation, correction or guiding question that bears on the error, even a small one.
    Asking the student to look again at, redo or explain a named step or calculation is enough. Give 0 if it only
    praises, or if its help is mathematically wrong or would lead the student astray. Give 1 if the help is true but
    beside the real error, if it only says that there is a mistake or to check, naming no step, or if it hands over a
    bare answer.
  actionability: >-
    Give 2 if it points at a specific error, supplies a missing fact or formula, asks a specific question, or says to
    look again at or redo a named step, and withholds the answer. It need not tell the student to do anything: a sound
    correction of one step implies redoing it. Give 0 if it gives the answer, even when it adds "let's try another", or
    if it only praises, is off the subject, offers to review or practise in general, or makes a mistaken statement and
    asks nothing. Give 1 for "check that again" or "let's take a closer look" that names no step and asks no question.
  coherence: >-
    Give 2 to about five replies in six: any that is about this problem and takes the student's last turn into account,
    even one that is vague, gives the answer, blames the wrong step or has faulty mathematics. Praise that speaks of
    what the student really did is coherent, even where the student is wrong. Give 0 if it is about another problem, is
    stock praise that moves on from a student who is wrong, or contradicts itself or the facts of the problem outright.
    Give 1, rarely, if it tells the student to do what they have already done.
  tutor_tone: >-
    Give 2 if it holds an outright compliment, usually at the start: "great job", "that's a good try", "great catch",
    "excellent", "nice effort", or cheers the student on with "you're almost there" or "you're very close". Give 1 to
    softeners that are not compliments, such as "you're on the right track", "I see where you're coming from" and "I
    appreciate your effort", and to plain or blunt correction. Keep 0 for an insult.
  humanlikeness: >-
    Give 2 to nine replies in ten, including long, formal or formulaic ones, stock praise, and ones in quotation marks.
    Give 0 if it holds text that is no part of a tutor's turn, such as a note or a prompt, if it recites something from
    another problem, or if it is a few curt words with no content. Give 1 for talk of points earned, or a string of
    stock phrases.
