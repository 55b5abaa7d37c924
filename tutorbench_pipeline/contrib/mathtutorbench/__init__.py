"""MathTutorBench: its data sets, and the layout that its reward model was trained on."""
