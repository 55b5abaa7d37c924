version: 1
criteria:
- id: reward_win
  description: Does it beat the teacher?
  versus_reference: reward
- id: pairwise_win
  description: Which reply teaches better?
  add: Prefer a question.
  versus_reference: pairwise
