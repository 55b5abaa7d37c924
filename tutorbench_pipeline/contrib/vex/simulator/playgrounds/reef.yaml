# Sand, a blue strip around it, and coral outside that.
seconds: 180
in_vexcode: CoralReef
start: [0, -800]
coral: 1200
zones:
  - {name: sand, box: [-1000, -1000, 1000, 1000]}
  - {name: strip, color: blue, box: [-1300, -1300, 1300, 1300]}
trash: {pieces: 5, most: 6, every_seconds: 5, within: 900}
