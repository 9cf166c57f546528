/** The names of rooms, and where their passages lead. They are HTML, which lays out any script. */

import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { cardOf } from "../cards";
import { type Area, isRoom, type Layout, middle, type Rect } from "./layout";

/** The size of a room's name in drawing units. It grows on a small board, as far as the room allows. */
const nameSize = ({ inner }: Area, scale: number) =>
  Math.min(Math.min(inner.width, inner.height) * 0.15, Math.max(14, 11.5 / scale));

/** The band across a room that its nameplate takes. */
export function nameBand(area: Area, scale: number): Rect {
  const { inner, place } = area;
  const lines = place.passages.length ? 2.45 : 1.4;
  return {
    x: inner.x + 5,
    y: inner.y + (scale < 1 ? 10 : 16),
    width: inner.width - 10,
    height: nameSize(area, scale) * lines,
  };
}

/** A generous guess at the width of a name, in ems. Scripts from U+2E80 on are about square. */
const ems = (text: string) =>
  [...text].reduce((width, letter) => width + (letter >= "\u2e80" ? 1.05 : 0.62), 0.9);

/** The full name if it fits in `width` at `size`, or else the short one, made smaller if need be. */
export function fitName(name: string, shortName: string, width: number, size: number) {
  const text = ems(name) * size * 0.92 <= width ? name : shortName || name;
  return { text, size: Math.max(size * 0.7, Math.min(size, width / ems(text))) };
}

interface Props {
  edition: Edition;
  layout: Layout;
  scale: number;
  reach: readonly string[];
}

export function Nameplates({ edition, layout, scale, reach }: Props) {
  const px = (units: number) => `${units * scale}px`;
  const shortName = (area: Area) => cardOf(edition, area.place.id)?.shortName || area.place.name;
  return (
    <div class="art-nameplates" aria-hidden="true">
      {[...layout.areas.values()].filter(isRoom).map((area) => {
        const { id, name, passages } = area.place;
        const band = nameBand(area, scale);
        const { text, size } = fitName(name, shortName(area), band.width, nameSize(area, scale));
        const ends = passages.flatMap((end) => layout.areas.get(end) ?? []);
        return (
          <div
            key={id}
            class="art-nameplate"
            style={{ left: px(band.x), top: px(band.y), width: px(band.width) }}
          >
            <span
              class={reach.includes(id) ? "art-name art-in-reach" : "art-name"}
              dir="auto"
              style={{ fontSize: px(size) }}
            >
              {text}
            </span>
            {ends.length > 0 && (
              <span
                class="art-passage"
                style={{
                  fontSize: px(
                    fitName(
                      `→${ends.map(shortName).join("→")}`,
                      "",
                      band.width * 0.86,
                      nameSize(area, scale) * 0.76,
                    ).size,
                  ),
                }}
              >
                {ends.map((end) => [
                  <Arrow key={end.place.id} from={area} to={end} />,
                  <bdi key={`${end.place.id} name`}>{shortName(end)}</bdi>,
                ])}
              </span>
            )}
          </div>
        );
      })}
    </div>
  );
}

function Arrow({ from, to }: { from: Area; to: Area }) {
  const [a, b] = [middle(from.inner), middle(to.inner)];
  const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  return (
    <svg viewBox="-6 -6 12 12" aria-hidden="true">
      <path d="M-4.5 0h9M1-3.5L4.5 0 1 3.5" transform={`rotate(${degrees})`} />
    </svg>
  );
}
