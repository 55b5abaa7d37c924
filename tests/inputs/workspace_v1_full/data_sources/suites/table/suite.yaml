mode: completion
stop:
- '

  Problem:'
params:
  max_tokens: 64
  temperature: 0.0
dataset:
  files:
  - path: class.csv
  columns:
    id: Id
    problem: Task
    student_message: Work
    answer: Answer
    variables.unit: Unit
user_template: 'Problem: {{ problem }} ({{ unit }})

  Student: {{ student_message }}

  Answer:'
metrics:
- name: accuracy
