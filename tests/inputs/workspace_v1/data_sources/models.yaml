providers:
  lab:
    api: openai
    base_url: http://127.0.0.1:8000/v1
    max_retries: 0
tutors:
- name: a
  model: lab/a
- name: saved
  model: recorded/saved
judges:
- name: j
  model: lab/j
student:
  model: lab/student
