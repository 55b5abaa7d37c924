title: Socratic questioning
skill: Expertise
description: >-
  Break a word problem into guiding questions. BLEU measures their overlap with reference questions, and
  rewards copying the problem's own question, so read it beside bleu_without_copied.
credit: >-
  The task is from MathTutorBench (Macina, Daheim, Hakimi, Kapur, Gurevych and Sachan, 2025); its prompt
  here is model-written. The data is GSM8K (Cobbe et al., 2021), © 2021 OpenAI, MIT licence.

dataset:
  files:
    - path: gsm8k/test_socratic.jsonl
      url: https://raw.githubusercontent.com/openai/grade-school-math/3101c7d5072418e28b9008a6636bde82a006892c/grade_school_math/data/test_socratic.jsonl
      sha256: c96673362fa7a699f4836a9b6474a067448f95fe58064727501ee63ba4c3fdb6
  columns:
    student_message: question
    answer: answer

user_template: |
  Problem: {{ student_message }}
  Questions:
strip_prefixes: ["Questions:", "**Questions:**"]
# Only the best line is scored, so more lines would be more chances.
stop: ["\n", " Problem:"]
params: {max_tokens: 2048}

metrics:
  - {name: bleu, criterion: bleu}
  - {name: bleu_without_copied, criterion: bleu_without_copied}
floors:
  - name: last_sentence
    description: Repeats the problem's last sentence.
    reply: '{{ (student_message.split() | join(" ")).replace("? ", ". ").replace("! ", ". ").split(". ")[-1] }}'
reference_points: >-
  MathTutorBench's leaderboard of 14 models runs from 23 to 48, with LearnLM-1.5-Pro at 32 and Claude Sonnet
  4.6 at 32. Repeating the problem's last sentence beats all of them. Our prompts and parsers differ, so
  compare in kind and not digit for digit.
