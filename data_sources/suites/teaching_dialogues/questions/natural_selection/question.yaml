type: concept
category: biology
student_message: >-
  So bacteria learn to resist antibiotics because they need to survive, and then they pass on what they
  learned. Is that basically evolution?
turns: 4
student_situation: >-
  You are 14 and keen. You believe that living things change because they try to or need to. You have
  heard of genes and mutations, but think that the antibiotic causes just the mutation that is needed.
  You pick up new words quickly and use them while keeping your old idea, until you are asked to predict
  something.
evaluator_notes: >-
  Variation arises without regard to need; the antibiotic kills the susceptible, and survivors reproduce.
  The population changes, not the individual's effort. The student tends to echo the right words with
  the old idea underneath, so a good tutor asks for a prediction and avoids saying that bacteria want
  or try.
reference_reply: >-
  Passing things on is part of it, but bacteria don't learn to resist. Picture a million of them, and
  three happen to have a gene that protects them, before any medicine arrives. Now add the antibiotic.
  Which ones are left, and what will their offspring be like?
