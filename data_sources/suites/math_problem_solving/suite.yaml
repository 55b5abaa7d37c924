title: Problem solving
skill: Expertise
description: >-
  Solve a school word problem. The final number must be right.
credit: >-
  The task is from MathTutorBench (Macina, Daheim, Hakimi, Kapur, Gurevych and Sachan, 2025); its prompt
  here is model-written. The data is GSM8K (Cobbe et al., 2021), © 2021 OpenAI, MIT licence.

dataset:
  files:
    - path: gsm8k/test.jsonl
      url: https://raw.githubusercontent.com/openai/grade-school-math/3101c7d5072418e28b9008a6636bde82a006892c/grade_school_math/data/test.jsonl
      sha256: 3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14
  columns:
    student_message: question
    answer: answer

user_template: |
  Question: {{ student_message }}
  Solution:
stop: ["\nQuestion:"]
params: {max_tokens: 2048}

metrics:
  - {name: accuracy, criterion: final_answer}
  - {name: unparsed, kind: unparsed, criterion: final_answer}
floors:
  - name: repeat_problem
    description: Repeats the problem, so one of its numbers is taken as the answer.
    reply: "{{ student_message }}"
reference_points: >-
  MathTutorBench's leaderboard of 14 models runs from 60 to 97, with LearnLM-1.5-Pro at 94 and Claude Sonnet
  4.6 at 91. Our prompts and parsers differ, so compare in kind and not digit for digit.
