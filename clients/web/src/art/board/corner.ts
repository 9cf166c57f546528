/** Where the zoom button goes, so that it hides no token and no place that can be picked. */

import { type Area, isRoom, type Layout, overlap, type Rect, type Size } from "./layout";
import type { Spot } from "./standing";

export type Corner = `${"bottom" | "top"}-${"right" | "left"}`;

const CORNERS: Corner[] = ["bottom-right", "bottom-left", "top-right", "top-left"];
const BUTTON_PX = 30;

/** Returns the first of the frame's corners that hides the least, with the whole board in view. */
export function freeCorner(layout: Layout, frame: Size, spots: Spot[], reach: Area[]): Corner {
  const scale = Math.min(frame.width / layout.width, frame.height / layout.height);
  const side = BUTTON_PX / scale;
  const left = (layout.width - frame.width / scale) / 2;
  const top = (layout.height - frame.height / scale) / 2;
  const wanted: Rect[] = [
    ...spots.map(({ x, y, size }) => ({
      x: x - size / 2,
      y: y - size / 2,
      width: size,
      height: size,
    })),
    ...reach.filter((area) => !isRoom(area)).map((area) => area.inner),
  ];
  const hidden = (corner: Corner) => {
    const x = corner.endsWith("left") ? left : layout.width - left - side;
    const y = corner.startsWith("top") ? top : layout.height - top - side;
    return wanted.filter((rect) => overlap(rect, { x, y, width: side, height: side })).length;
  };
  return CORNERS.reduce((best, corner) => (hidden(corner) < hidden(best) ? corner : best));
}
