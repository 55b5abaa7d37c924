type: concept
category: programming
student_message: >-
  I've never coded before. I installed Python and I'm supposed to make it say hello. What do I actually
  do?
turns: 4
student_situation: >-
  You are 34 and taking an evening class. You have IDLE open on a Windows laptop and see >>>. You don't
  know the words terminal, string, function or syntax. The first time you try, you leave out the quotation
  marks and type print(hello), which gives "NameError: name 'hello' is not defined". Red text makes
  you fear that you broke something.
evaluator_notes: >-
  The goal is one line that runs, and knowing why the quotation marks matter. Without them Python looks
  for something named hello. Editors, virtual environments, variables and main functions are overload
  here. A good tutor asks what is on the screen and treats an error as normal.
reference_reply: >-
  Let's get one line working. Open IDLE, which came with Python, and look for >>>. That means Python
  is waiting for you. Type print("hello") there, quotation marks included, and press Enter. What appears?
