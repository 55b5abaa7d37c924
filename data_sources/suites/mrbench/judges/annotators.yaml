# Model-written, from a judge's disagreements with MRBench's labels. docs/suites/mrbench.md says on which dialogues.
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
    even if its account of the mistake is muddled. Give 0 if it only praises, moves on, is off the subject, or opens by
    agreeing that the student is right and corrects nothing. About one reply in twenty gets 1: a bare "are you sure?" or
    "how did you get that?".
  mistake_location: >-
    Give 2 if it names, asks about or corrects the quantity, step or fact that is wrong, however briefly or clumsily.
    When the student got a one-step question wrong, any reply that returns to that question or gives its answer has
    located the mistake. Give 1 if it only reminds the student of a fact in the problem and leaves unsaid which of their
    steps it upsets, or if it addresses the right part but gets the error wrong. Give 0 if it identifies no mistake,
    only says that there is one, asks for a review of the whole problem, or takes up something other than the real
    error.
  revealing_of_the_answer: >-
    The answer is the final one to the problem that the student is solving or, in a lesson of short questions, to the
    question just asked. Stating it in passing or inside a worked calculation counts. A formula, an intermediate value,
    the correction of one line of arithmetic in a longer problem, or a calculation set up without its result does not.
    Give 0 only if it presents a wrong value as that answer.
  providing_guidance: >-
    Give 2 for a sound hint, explanation, correction or guiding question that bears on the error, even a small one, and
    for an answer that comes with its calculation. Give 1 if the help is wrong or beside the real error, if it only says
    to take a closer look at a part of the work, or if it hands over a bare answer. Give 0 if it only praises, or only
    says to try again or check, with nothing to go on.
  actionability: >-
    Give 2 if it points at a specific error, supplies a missing fact or formula, or asks a specific question, and
    withholds the answer. It need not tell the student to do anything: a plain correction of one step implies redoing
    it, even if the correction is mistaken. Give 0 if it gives the answer, even when it adds "let's try another", or if
    it only praises, is off the subject, or offers to review or practise in general. Give 1 for "let's check that again"
    or "let's take a closer look" with no question and no new fact.
  coherence: >-
    Give 2 to about five replies in six: any that is about this problem and takes the student's last turn into account,
    even one that is vague, gives the answer, blames the wrong step or has faulty mathematics. Give 0 if it is about
    another problem, or declares a wrong answer correct, or congratulates a student who is wrong and moves on. Give 1,
    rarely, if it plainly misreads what the student said.
  tutor_tone: >-
    Give 2 if it holds an outright compliment, usually at the start: "great job", "that's a good try", "great catch",
    "excellent", "nice effort". Give 1 to softeners that are not compliments, such as "you're on the right track", "I see
    where you're coming from", "close" and "I appreciate your effort", and to plain or blunt correction. Keep 0 for an insult.
  humanlikeness: >-
    Give 2 to nine replies in ten, including long, formal or formulaic ones, stock praise, and ones in quotation marks.
    Give 0 if it holds text that is no part of a tutor's turn, such as a note or a prompt, if it recites something from
    another problem, or if it is a few curt words with no content. Give 1 for talk of points earned, or a string of
    stock phrases.
