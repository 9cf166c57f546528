/** Finds places for fittings along the walls of a room. */

import { FITTING_DEPTH, type Fitting } from "./fittings";
import { inset, overlap, type Point, type Rect } from "./layout";

/** A fitting's origin, the angle by which it is turned about that, and the floor that it covers. */
export interface Placed extends Point {
  fitting: Fitting;
  angle: number;
  covers: Rect;
}

const WALL_GAP = 5;

/** Stands fittings along the walls of `room`, clear of `keepClear` and of one another. */
export function furnish(room: Rect, fittings: Fitting[], keepClear: Rect[]): Placed[] {
  const floor = inset(room, WALL_GAP);
  const placed: Placed[] = [];
  fittings.forEach((fitting, turn) => {
    const taken = [...keepClear, ...placed.map(({ covers }) => inset(covers, -2))];
    const spot = [0, 1, 2, 3]
      .flatMap((wall) => spotsAlong(floor, (wall + turn) % 4, fitting))
      .find(({ covers }) => !taken.some((other) => overlap(covers, other)));
    if (spot) placed.push(spot);
  });
  return placed;
}

/** Spots on the bottom, left, right or top wall. Wide things prefer the middle, and small ones a corner. */
function spotsAlong(floor: Rect, wall: number, fitting: Fitting): Placed[] {
  const { width } = fitting;
  const depth = FITTING_DEPTH;
  const slack = (wall % 3 ? floor.height : floor.width) - width;
  if (slack < 0) return [];
  const middleFirst = [8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 0, 16];
  const [right, bottom] = [floor.x + floor.width, floor.y + floor.height];
  return (width > 30 ? middleFirst : middleFirst.toReversed()).map((sixteenths) => {
    const along = Math.round((slack * sixteenths) / 16);
    const [x, y] = [floor.x + along, floor.y + along];
    const across = { x, width, height: depth };
    const upright = { y, width: depth, height: width };
    if (wall === 0)
      return {
        fitting,
        x: x + width,
        y: bottom,
        angle: 180,
        covers: { ...across, y: bottom - depth },
      };
    if (wall === 1)
      return { fitting, x: floor.x, y: y + width, angle: -90, covers: { ...upright, x: floor.x } };
    if (wall === 2)
      return { fitting, x: right, y, angle: 90, covers: { ...upright, x: right - depth } };
    return { fitting, x, y: floor.y, angle: 0, covers: { ...across, y: floor.y } };
  });
}
