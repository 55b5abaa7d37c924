"""MathDial (Macina et al. 2023): maths problems, wrong solutions, and teachers' dialogues about them."""
