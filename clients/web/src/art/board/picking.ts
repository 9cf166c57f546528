/** Finds the place that a tap or an arrow key means. */

import { type Area, middle, type Point, type Rect } from "./layout";

function least<T>(items: T[], cost: (item: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const value = cost(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

const gap = (point: Point, rect: Rect) =>
  Math.hypot(
    Math.max(rect.x - point.x, 0, point.x - rect.x - rect.width),
    Math.max(rect.y - point.y, 0, point.y - rect.y - rect.height),
  );

/** The area nearest to a point, unless all are further than `limit` from it. */
export function nearest(areas: Area[], point: Point, limit: number): Area | undefined {
  return least(areas, (area) => {
    const distance = Math.min(...area.cells.map((cell) => gap(point, cell)));
    return distance <= limit ? distance : Number.POSITIVE_INFINITY;
  });
}

export const inReadingOrder = (areas: Area[]) =>
  areas.toSorted((a, b) => middle(a.inner).y - middle(b.inner).y || a.inner.x - b.inner.x);

/**
 * The area that a key moves to from `from`, among areas in reading order. Up and down go to the
 * nearest in that direction. Left and right follow the order, so that they visit every area.
 */
export function afterKey(areas: Area[], from: Area, key: string): Area | undefined {
  const index = areas.indexOf(from);
  const here = middle(from.inner);
  const vertically = (sign: number) =>
    least(areas, (area) => {
      const there = middle(area.inner);
      const ahead = (there.y - here.y) * sign;
      return ahead > 0 ? ahead + 2 * Math.abs(there.x - here.x) : Number.POSITIVE_INFINITY;
    }) ?? from;
  switch (key) {
    case "ArrowRight":
      return areas[(index + 1) % areas.length];
    case "ArrowLeft":
      return areas.at(index - 1);
    case "ArrowDown":
      return vertically(1);
    case "ArrowUp":
      return vertically(-1);
    case "Home":
      return areas[0];
    case "End":
      return areas.at(-1);
    default:
      return undefined;
  }
}
