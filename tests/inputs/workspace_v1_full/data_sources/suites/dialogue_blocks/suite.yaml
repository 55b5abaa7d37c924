student_prompt: Play a student who builds robots.
