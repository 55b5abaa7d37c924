type: concept
category: statistics
materials: [slide.md]
student_message: >-
  A test is 90% accurate and someone tests positive, so there's a 90% chance they have the disease.
  My lecturer says no. How can that be wrong?
turns: 4
student_situation: >-
  You are a nursing student. Percentages are fine, but formulas with P( | ) make you freeze. You have
  not noticed that it matters how rare the disease is. You can count people in a table if someone starts
  it with you. You stay doubtful until you have worked out the number of false alarms yourself.
evaluator_notes: >-
  Of 1,000 people, 10 are ill and 9 of them test positive; 990 are well and 99 of them test positive.
  So 9 of 108 positives, about 8%, are ill. The student has swapped the chance of a positive given illness
  for the chance of illness given a positive. Counts suit them better than Bayes' formula.
reference_reply: >-
  Let's count people, using your slide's town of 1,000. The slide says that 1 in 100 has the disease.
  How many in the town are ill, and how many are well? We'll test each group next.
