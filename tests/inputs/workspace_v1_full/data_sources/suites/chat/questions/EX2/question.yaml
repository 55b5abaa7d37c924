type: debugging
student_message: Why are leaves green?
tutor_prompt: Answer with a question.
