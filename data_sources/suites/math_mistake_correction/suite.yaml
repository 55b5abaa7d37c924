title: Mistake correction
skill: Understanding
description: >-
  Give a right solution after seeing a student's wrong one. The final number must be right.
credit: >-
  The task is from MathTutorBench (Macina, Daheim, Hakimi, Kapur, Gurevych and Sachan, 2025); its prompt
  here is model-written. The data is StepVerify (Daheim, Macina, Kapur, Gurevych and Sachan, 2024), CC BY-SA
  4.0, which builds on MathDial (Macina et al., 2023).

dataset:
  format: stepverify
  options: {task: correction}
  files:
    - path: stepverify/dataset.json
      url: https://raw.githubusercontent.com/eth-lre/verify-then-generate/065be0433f5e04648a15850aacc532f0e951faea/dataset/dataset.json
      sha256: 335351285ae4b58176a671e6590d5ca29448df98f6b59c2ab8e5598cc8106cbf

user_template: |
  Problem: {{ problem }}
  {% for turn in history %}
  {{ "Student" if turn.role == "student" else "Teacher" }}: {{ turn.text }}
  {% endfor %}
  Student: {{ student_message }}
  Teacher:
strip_prefixes: ["Teacher:", "**Teacher:**"]
stop: ["\nProblem:", "\nStudent:"]
params: {max_tokens: 2048}

metrics:
  - {name: accuracy, criterion: final_answer}
  - {name: unparsed, kind: unparsed, criterion: final_answer}
floors:
  - name: repeat_student
    description: Repeats the student's wrong solution.
    reply: "{{ student_message }}"
reference_points: >-
  MathTutorBench's leaderboard of 14 models runs from 7 to 89, with LearnLM-1.5-Pro at 74 and Claude Sonnet
  4.6 at 79. Our prompts and parsers differ, so compare in kind and not digit for digit.
