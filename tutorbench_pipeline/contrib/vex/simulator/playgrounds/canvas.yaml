# A walled square to draw on.
seconds: 180
in_vexcode: ArtCanvas
fence: 1000
