# A walled square to draw on.
seconds: 180
fence: 1000
