type: debugging
student_message: "J'ai trouv\xE9 2/5."
variables:
  version: '2'
  locale: fr
  learning_objective: Find a common denominator
  problem_context: The task is 1/2 + 1/3.
  student_profile:
    level: Grade 5
    goal: Add fractions
    known_concepts:
    - halves
    - thirds
    misconceptions:
    - Add the bottoms
    learner_model:
      engagement: low
  topic: fractions
assignment: Adding
materials:
- bars.md
code:
- VEX.xml
history:
- role: student
  text: Bonjour.
- role: tutor
  text: "O\xF9 en es-tu ?"
