# Five squares by five, with the start at the bottom left and the exit at the top right.
seconds: 180
in_vexcode: Maze
start: [0, 0]
maze:
  square: 300
  corner: [-150, -150]
  plan: |
    +--+--+--+--+--+
    |     |        |
    +  +--+  +--+--+
    |     |        |
    +  +--+--+--+  +
    |        |     |
    +  +--+  +  +--+
    |  |  |        |
    +  +  +--+--+  +
    |     |        |
    +--+--+--+--+--+
zones:
  - {name: start, color: green, box: [-150, -150, 150, 150]}
  - {name: checkpoint, color: blue, box: [450, 150, 750, 450]}
  - {name: exit, color: red, box: [1050, 1050, 1350, 1350]}
