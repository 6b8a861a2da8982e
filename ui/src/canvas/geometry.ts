export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/** What dragging snaps to. Every card's size is an even multiple of it, so that centres line up. */
export const GRID = 8;

export const snap = (value: number) => Math.round(value / GRID) * GRID;

export const centre = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const around = (point: Point, size: Size): Box => ({
  x: point.x - size.width / 2,
  y: point.y - size.height / 2,
  width: size.width,
  height: size.height,
});

export const grow = (box: Box, by: number): Box => ({
  x: box.x - by,
  y: box.y - by,
  width: box.width + 2 * by,
  height: box.height + 2 * by,
});

export const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const contains = (outer: Box, inner: Box) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  outer.x + outer.width >= inner.x + inner.width &&
  outer.y + outer.height >= inner.y + inner.height;

export const span = (a: Point, b: Point): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

export function bounds(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** The box, moved down until it is clear of the others. */
export function clearOf(others: Box[], box: Box): Box {
  const room = 48;
  const blocker = others.find((other) => overlap(grow(other, room), box));
  return blocker ? clearOf(others, { ...box, y: blocker.y + blocker.height + room + 2 * GRID }) : box;
}

export type Axis = "x" | "y";

const extent = (box: Box, axis: Axis) => (axis === "x" ? box.width : box.height);

/** Puts the boxes' centres on one line: along "x" they form a column. */
export function align<B extends Box>(boxes: B[], axis: Axis): B[] {
  const line = snap(centre(bounds(boxes))[axis]);
  return boxes.map((box) => ({ ...box, [axis]: line - extent(box, axis) / 2 }));
}

/** Evens out the gaps between the boxes, leaving the outer two where they are. */
export function distribute<B extends Box>(boxes: B[], axis: Axis): B[] {
  const all = bounds(boxes);
  const gap = (extent(all, axis) - boxes.reduce((sum, box) => sum + extent(box, axis), 0)) / (boxes.length - 1);
  let next = all[axis];
  return boxes
    .toSorted((a, b) => a[axis] - b[axis])
    .map((box) => {
      const placed = { ...box, [axis]: Math.round(next) };
      next += extent(box, axis) + gap;
      return placed;
    });
}
