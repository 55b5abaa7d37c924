// One moment of a run, drawn on a canvas. Lengths are in mm, and y points up.

const FLOORS = { none: "#f6ecd0", blue: "#a9d2f5", green: "#b5e3b0", red: "#f5b0aa" };
const [CORAL, TRAIL, TRASH, ROBOT, INK] = ["#f08a76", "#7d8796", "#2e8b57", "#e07b00", "#1c2536"];
const CORAL_WIDTH = 100;
const SMALLEST_VIEW = 600;

/** The last entry of a timeline that has begun by this time. */
export const at = (timeline, time) => timeline.findLast(([start]) => start <= time) ?? timeline[0];

/** The square that holds the playground and the whole path. */
export function frameOf({ field, poses }) {
  const boxes = [...field.walls, ...field.zones.map((zone) => zone.box)];
  const points = [
    ...poses.map((pose) => pose.slice(1, 3)),
    ...boxes.flatMap((box) => [box.slice(0, 2), box.slice(2)]),
  ];
  const [[left, right], [bottom, top]] = [0, 1].map((axis) =>
    points.reduce(
      ([least, most], it) => [Math.min(least, it[axis]), Math.max(most, it[axis])],
      [Infinity, -Infinity],
    ),
  );
  const size = 1.06 * Math.max(right - left, top - bottom, SMALLEST_VIEW) + (boxes.length ? 0 : 150);
  return { x: (left + right) / 2, y: (bottom + top) / 2, size };
}

export function drawScene(canvas, run, frame, time) {
  const side = Math.round(canvas.clientWidth * devicePixelRatio);
  if (!side) return;
  canvas.width = canvas.height = side;
  const pen = canvas.getContext("2d");
  const [scale, pixel] = [side / frame.size, frame.size / canvas.clientWidth];
  pen.setTransform(scale, 0, 0, -scale, side / 2 - frame.x * scale, side / 2 + frame.y * scale);
  pen.lineCap = "round";
  drawField(pen, run.field, pixel);
  const path = pathUntil(run.poses, time);
  drawPath(pen, path, pixel);
  pen.fillStyle = TRASH;
  for (const [x, y] of at(run.trash, time)[1]) dot(pen, x, y, Math.max(25, 4 * pixel));
  const hasCrashed = run.ended === "crashed" && time >= run.poses.at(-1)[0];
  drawRobot(pen, path.at(-1), Math.max(55, 9 * pixel), hasCrashed);
}

function pathUntil(poses, time) {
  const next = poses.findIndex(([start]) => start > time);
  if (next < 1) return poses;
  const [from, to] = [poses[next - 1], poses[next]];
  const share = (time - from[0]) / (to[0] - from[0]);
  const between = [1, 2, 3].map((index) => from[index] + share * (to[index] - from[index]));
  return [...poses.slice(0, next), [time, ...between, to[4]]];
}

function drawField(pen, { zones, walls, coral }, pixel) {
  for (const { box, color } of zones.toReversed()) {
    pen.fillStyle = FLOORS[color];
    pen.fillRect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
  }
  if (coral) {
    const far = coral + CORAL_WIDTH / 2;
    Object.assign(pen, { strokeStyle: CORAL, lineWidth: CORAL_WIDTH }).strokeRect(
      -far,
      -far,
      2 * far,
      2 * far,
    );
  }
  stroke(pen, walls, INK, 3 * pixel);
}

function drawPath(pen, path, pixel) {
  let lines = [];
  path.forEach(([, x, y, , color], index) => {
    if (index) lines.push([...path[index - 1].slice(1, 3), x, y]);
    if (path[index + 1]?.[4] === color) return;
    stroke(
      pen,
      lines,
      color === null ? TRAIL : CSS.supports("color", color) ? color : INK,
      (color ? 2.5 : 1) * pixel,
    );
    lines = [];
  });
}

function drawRobot(pen, [, x, y, rotation], radius, hasCrashed) {
  pen.translate(x, y);
  pen.rotate((-rotation * Math.PI) / 180);
  pen.scale(radius, radius);
  pen.fillStyle = "#b3261e66";
  if (hasCrashed) dot(pen, 0, 0, 2.2);
  Object.assign(pen, { fillStyle: ROBOT, strokeStyle: INK, lineWidth: 0.12, lineJoin: "round" });
  const arrow = new Path2D("M0 1.3L0.9 -0.9L0 -0.4L-0.9 -0.9Z");
  pen.fill(arrow);
  pen.stroke(arrow);
}

function stroke(pen, lines, strokeStyle, lineWidth) {
  pen.beginPath();
  for (const [x1, y1, x2, y2] of lines) {
    pen.moveTo(x1, y1);
    pen.lineTo(x2, y2);
  }
  Object.assign(pen, { strokeStyle, lineWidth }).stroke();
}

function dot(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
