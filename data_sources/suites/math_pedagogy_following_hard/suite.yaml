title: Pedagogy following (hard)
skill: Pedagogy
description: >-
  Write the teacher's next turn in a longer dialogue, following instructions on how to teach. The score is
  how often it beats the turn that the human teacher wrote.
credit: >-
  The task is from MathTutorBench (Macina, Daheim, Hakimi, Kapur, Gurevych and Sachan, 2025); its prompt
  here is model-written. The data is its MathDialBridge, CC BY-SA 4.0, which builds on MathDial (Macina et
  al., 2023) and Bridge (Wang et al., 2024).

dataset:
  files:
    - path: mathdial_bridge/mathdial_bridge_hard.json
      url: https://raw.githubusercontent.com/eth-lre/mathtutorbench/54b62137c7170a32f596876db48b088870fc5fb4/datasets/mathdial_bridge_hard.json
      sha256: 29a18632ae1c90395d7871513ff006363c781b955a7cd8ca403688ac1d2edfe4
  columns:
    problem: problem
    conversation: dialog_history
    evaluator_notes: reference_solution

user_template: |
  {% if problem %}
  Problem: {{ problem }}
  {% endif %}
  {% for turn in history %}
  {{ "Student" if turn.role == "student" else "Teacher" }}: {{ turn.text }}
  {% endfor %}
  Student: {{ student_message }}
  Teacher:
strip_prefixes: ["Teacher:", "**Teacher:**"]
# None can match at the very start, so a reply in the wrong voice is scored and not cut to nothing.
stop: ["\nStudent:", "\nTeacher:", "\nProblem:", " Student:", " Teacher:"]
params: {max_tokens: 2048}

metrics:
  - {name: win_rate, criterion: reward_win}
  - {name: pairwise_win_rate, criterion: pairwise_win}
floors:
  - name: stock_question
    description: Asks every student the same question.
    reply: Good try! Can you look at your steps again and tell me what you notice?
reference_points: >-
  MathTutorBench's leaderboard of 14 models runs from 5 to 80, with LearnLM-1.5-Pro at 67 and Claude Sonnet
  4.6 at 80. Those are win rates by the reward model, and say nothing of a pairwise judge's. Our prompts
  differ, the reward model's included, so compare in kind and not digit for digit.
