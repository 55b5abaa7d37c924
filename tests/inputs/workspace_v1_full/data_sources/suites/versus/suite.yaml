dataset:
  files:
  - path: turns.jsonl
  columns:
    problem: problem
    conversation: turns
    evaluator_notes: solution
user_template: 'Problem: {{ problem }}

  {% for turn in history %}

  {{ turn.role }}: {{ turn.text }}

  {% endfor %}

  Student: {{ student_message }}

  Teacher:'
metrics:
- name: win_rate
  criterion: reward_win
- name: pairwise_win_rate
  criterion: pairwise_win
floors:
- name: stock
  description: One question for all.
  reply: What do you notice?
