title: Solution correctness
skill: Understanding
description: >-
  Say whether a student's solution is wrong. Half of them are. F1 is for the wrong ones.
credit: >-
  The task is from MathTutorBench (Macina, Daheim, Hakimi, Kapur, Gurevych and Sachan, 2025); its prompt
  here is model-written. The data is StepVerify (Daheim, Macina, Kapur, Gurevych and Sachan, 2024), CC BY-SA
  4.0, which builds on MathDial (Macina et al., 2023).

dataset:
  format: stepverify
  options: {task: correctness}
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
  Is the student's solution incorrect? Answer yes or no.
  Answer:
stop: ["\nProblem:", "\nExplanation:"]
params: {max_tokens: 2048}

metrics:
  - {name: f1, kind: f1, criterion: verdict, positive: incorrect}
  - {name: accuracy, kind: accuracy, criterion: verdict}
  - {name: precision, kind: precision, criterion: verdict, positive: incorrect}
  - {name: recall, kind: recall, criterion: verdict, positive: incorrect}
  - {name: unparsed, kind: unparsed, criterion: verdict}
floors:
  - name: always_yes
    description: Calls every solution incorrect.
    reply: "Yes"
reference_points: >-
  MathTutorBench's leaderboard of 14 models runs from 5 to 86, with LearnLM-1.5-Pro at 75 and Claude Sonnet
  4.6 at 80. Always answering yes beats 7 of them. Our prompts and parsers differ, so compare in kind and
  not digit for digit.
