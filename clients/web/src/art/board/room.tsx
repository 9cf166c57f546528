/** A room's floor and furniture, and a doorway in its wall. */

import * as c from "../paints";
import { box, type Drawing, flat, Inked, line, mirrored, moved, scaled, turned } from "../shapes";
import { decorOf } from "./decor";
import { trapdoor } from "./fittings";
import { furnish } from "./furnish";
import { type Area, type Doorway, middle, type Rect } from "./layout";
import { nameBand } from "./nameplates";

interface Props {
  area: Area;
  index: number;
  doorways: Doorway[];
  scale: number;
  /** The prefix of the ids of the board's patterns. */
  prefix: string;
}

export function Room({ area, index, doorways, scale, prefix }: Props) {
  const { inner, place } = area;
  const { floor, colour, centrepiece, fittings } = decorOf(place, index);
  const band = nameBand(area, scale);
  const top = band.y + band.height + 2;
  // A large room gets larger furniture, so its fittings are placed in a shrunken copy of it.
  const zoom = Math.max(1, Math.min(inner.width, inner.height) / 180);
  const shrunk = (r: Rect) => ({
    x: r.x / zoom,
    y: r.y / zoom,
    width: r.width / zoom,
    height: r.height / zoom,
  });
  const border = 25 * zoom;
  const open = {
    x: inner.x + border,
    y: top,
    width: inner.width - 2 * border,
    height: inner.y + inner.height - border - top,
  };
  const size = Math.max(0.5, Math.min(open.width / 100, open.height / 68));
  const { x, y } = middle(open);
  const keepClear: Rect[] = [
    { ...band, x: inner.x + border + 2, width: open.width - 4 },
    ...doorways.map((door) => ({ x: door.x - 19, y: door.y - 19, width: 38, height: 38 })),
  ];
  const wanted = place.passages.length ? [trapdoor, ...fittings] : fittings;
  const placed = furnish(shrunk(inner), wanted, keepClear.map(shrunk));
  return (
    <g>
      <path d={area.fill} fill={colour} />
      <path d={area.fill} fill={`url(#${prefix}${floor})`} />
      <path d={area.fill} fill={`url(#${prefix}light)`} />
      <Inked width={0.9}>
        {scaled(
          0,
          0,
          zoom,
          placed.map((at) => moved(at.x, at.y, turned(at.angle, 0, 0, at.fitting.draw()))),
        )}
        {scaled(x, y, size, centrepiece())}
      </Inked>
    </g>
  );
}

/** A threshold between two posts, with its doors standing open into the room. */
export function door({ x, y, width, angle }: Doorway): Drawing {
  const half = width / 2;
  return moved(
    x,
    y,
    turned(
      angle,
      0,
      0,
      flat(box(-half, -4.5, width, 9, "#ecd9a8", 0)),
      line(`M${-half} 0h${width}`, c.BRASS, 2),
      mirrored(
        0,
        turned(-22, -half, 3, box(-half, 3, 3.4, 12, c.OAK)),
        box(-half - 3, -5, 5, 10, c.BRASS),
      ),
    ),
  );
}

/** Where a token can block a door, a mat marks the square on which it does. */
export const doormat = ({ x, y, width, angle }: Doorway): Drawing =>
  moved(
    x,
    y,
    turned(
      angle,
      0,
      0,
      box(-width / 2 + 1, -17, width - 2, 15, c.WINE, 3),
      line("M-5-12.5l5 4 5-4", c.GOLD, 2),
    ),
  );
