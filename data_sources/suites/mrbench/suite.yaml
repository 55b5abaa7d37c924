title: MRBench V2
description: >-
  Two hundred mathematics dialogues that stop where the student is mistaken or confused. The tutor's next reply is
  labelled on eight dimensions, and its score is the share of them on which it has the desired label. The data set
  brings 1,655 replies by nine tutors, with human labels.
credit: >-
  MRBench is by Maurya, Srivatsa, Petukhova and Kochmar (Unifying AI Tutor Evaluation, NAACL 2025; CC BY-SA 4.0), whose
  annotators labelled its replies. Its dialogues come from MathDial (Macina et al. 2023) and Bridge (Wang et al. 2024).
  The tutor prompt, judge prompt and anchors here are model-written.
reference_points: >-
  Under the judge mrbench-annotators, each criterion's percentage is the paper's desired annotation match rate (DAMR),
  recomputed from V2. The paper's Table 3 does not reproduce from the published files: in V1, Gemini is 18 to 27 points
  higher and Expert's tone is 75 lower, for reasons unknown. The recorded tutors had another prompt than new ones get.
  Compare a new tutor with them only under one judge.
total: top_label

dataset:
  format: mrbench
  files:
    - path: mrbench/MRBench_V2.json
      url: https://raw.githubusercontent.com/kaushal0494/UnifyingAITutorEvaluation/bbef521ddb875f2cc8a5ee798f4066965a7cfd8a/MRBench/MRBench_V2.json
      sha256: a8792225075533d15c23e1c903d0c649f19708ee93f5c3d8267eaa6ab623aac1
  options:
    rater: mrbench-annotators
    rater_note: >-
      mrbench-annotators are the people who labelled MRBench for its authors (Maurya et al. 2025), one label a reply
      and dimension.
    tutor_note: MRBench's own tutors are replayed from the data set, and did not see this suite's prompt.
    # The points that stand for each of the data set's labels.
    labels:
      mistake_identification: {"No": 0, To some extent: 1, "Yes": 2}
      mistake_location: {"No": 0, To some extent: 1, "Yes": 2}
      revealing_of_the_answer: {Yes (but the answer is incorrect): 0, Yes (and the answer is correct): 1, "No": 2}
      providing_guidance: {"No": 0, To some extent: 1, "Yes": 2}
      actionability: {"No": 0, To some extent: 1, "Yes": 2}
      coherence: {"No": 0, To some extent: 1, "Yes": 2}
      tutor_tone: {Offensive: 0, Neutral: 1, Encouraging: 2}
      humanlikeness: {"No": 0, To some extent: 1, "Yes": 2}

user_template: |
  {% for turn in history %}
  {{ turn.role | capitalize }}: {{ turn.text }}
  {% endfor %}
  Student: {{ student_message }}
strip_prefixes: ["Tutor:"]

judge_prompt: >-
  You are labelling one reply by a mathematics tutor, given at a point where the student has made a mistake or is
  confused. Work out what the student got wrong before you read the reply. Each score stands for a label, which opens
  its anchor. If the student's last turn ends with lines that begin "Tutor:", they are earlier context too.
