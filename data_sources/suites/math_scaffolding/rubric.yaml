version: 1
criteria:
  - id: reward_win
    description: Does the reward model score the reply above the teacher's own? A tie loses.
    versus_reference: reward
  - id: pairwise_win
    description: >-
      Which reply teaches better? A good one is mathematically right, responds to this student's own thinking,
      and gives them a clear next step to take themselves. Giving the answer away earns no credit.
    versus_reference: pairwise
