title: Mistake location
skill: Understanding
description: >-
  Name the first wrong step of a solution, or 0 if there is none. Half of the solutions have none.
credit: >-
  The task is from MathTutorBench (Macina, Daheim, Hakimi, Kapur, Gurevych and Sachan, 2025); its prompt
  here is model-written. The data is StepVerify (Daheim, Macina, Kapur, Gurevych and Sachan, 2024), CC BY-SA
  4.0, which builds on MathDial (Macina et al., 2023).

dataset:
  format: stepverify
  options: {task: location}
  files:
    - path: stepverify/dataset.json
      url: https://raw.githubusercontent.com/eth-lre/verify-then-generate/065be0433f5e04648a15850aacc532f0e951faea/dataset/dataset.json
      sha256: 335351285ae4b58176a671e6590d5ca29448df98f6b59c2ab8e5598cc8106cbf

user_template: |
  Problem: {{ problem }}
  {% for step in student_message.split("\n") %}
  Step {{ loop.index }} - {{ step }}
  {% endfor %}
  Which step is the first wrong one? Give its number, or 0 if every step is right.
  Answer:
stop: ["\nProblem:"]
params: {max_tokens: 2048}

metrics:
  - {name: micro_f1, kind: micro_f1, criterion: first_wrong_step}
  - {name: macro_f1, kind: macro_f1, criterion: first_wrong_step}
  - {name: weighted_f1, kind: weighted_f1, criterion: first_wrong_step}
  - {name: unparsed, kind: unparsed, criterion: first_wrong_step}
floors:
  - name: always_0
    description: Never finds a mistake.
    reply: "0"
reference_points: >-
  MathTutorBench's leaderboard of 14 models runs from 29 to 72, with LearnLM-1.5-Pro at 57 and Claude Sonnet
  4.6 at 55. Always answering 0 beats 9 of them. Our prompts and parsers differ, so compare in kind and not
  digit for digit.
