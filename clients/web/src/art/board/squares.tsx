/** Every place that is not a room: hallways, starting squares, draw spaces and the centre. */

import { type Edition, PlaceKind } from "../../gen/clueless/v1/edition_pb";
import { colourOf, inkOn } from "../colours";
import * as c from "../paints";
import { envelope } from "../pieces/envelope";
import { box, disc, Inked, line, moved, scaled, shape, times, turned } from "../shapes";
import { type Area, firstStep, inset, type Layout, middle } from "./layout";

interface Props {
  edition: Edition;
  layout: Layout;
  area: Area;
}

export function Square(props: Props) {
  const { layout, area } = props;
  const { kind, cells } = area.place;
  if (kind === PlaceKind.START) return <Start {...props} />;
  if (kind === PlaceKind.CENTRE) return <Centre {...props} />;
  const { x, y } = middle(area.inner);
  const { steps } = layout;
  const odd = cells.some((cell) => (cell.x + cell.y) % 2);
  return (
    <g>
      <path d={area.fill} class={odd && !steps ? "art-square art-odd" : "art-square"} />
      {steps && <Runner {...props} />}
      {kind === PlaceKind.DRAW_SPACE && moved(x, y, drawSpace())}
    </g>
  );
}

/** A strip of carpet from the middle of a hallway towards each of its exits. */
function Runner({ layout, area }: Props) {
  const { x, y } = middle(area.inner);
  const [cell] = area.place.cells;
  const arms = area.place.exits
    .flatMap((id) => layout.areas.get(id)?.place ?? [])
    .flatMap((exit) =>
      exit.kind === PlaceKind.ROOM
        ? layout.doorways.filter((door) => door.room === exit.id && touches(area, door.x, door.y))
        : exit.cells.flatMap((other) => {
            const [dx, dy] = [other.x - (cell?.x ?? 0), other.y - (cell?.y ?? 0)];
            const beside = Math.abs(dx) + Math.abs(dy) === 1;
            return beside
              ? { x: x + (dx * area.inner.width) / 2, y: y + (dy * area.inner.height) / 2 }
              : [];
          }),
    );
  const d = arms.map((end) => `M${x} ${y}L${end.x} ${end.y}`).join("");
  return (
    <g>
      {line(d, c.WINE, 24)}
      {line(d, c.BRASS, 19)}
      {line(d, "#a33a3a", 16)}
      {moved(x, y, shape("M0-6l6 6-6 6-6-6z", c.GOLD))}
    </g>
  );
}

const touches = ({ inner }: Area, x: number, y: number) =>
  x >= inner.x && x <= inner.x + inner.width && y >= inner.y && y <= inner.y + inner.height;

const drawSpace = () => (
  <Inked>
    {disc(0, 0, 17, c.TEAL)}
    {turned(-16, 0, 8, box(-9, -11, 15, 21, c.GOLD, 2))}
    {turned(
      10,
      0,
      8,
      box(-7, -11, 15, 21, c.WHITE, 2),
      line("M-3-4c0-5 7-5 7-1 0 3-3.5 3-3.5 6m0 4v.2", c.WINE, 2),
    )}
  </Inked>
);

/** An arrow in its suspect's colour, which points the way in. */
function Start({ edition, layout, area }: Props) {
  const owner = Object.entries(edition.board?.starts ?? {}).find(
    ([, id]) => id === area.place.id,
  )?.[0];
  const here = middle(area.inner);
  const next = middle((firstStep(layout, area) ?? area).inner);
  const degrees = (Math.atan2(next.y - here.y, next.x - here.x) * 180) / Math.PI;
  return (
    <g>
      <path d={area.fill} class="art-square art-odd" />
      <Inked>
        {moved(
          here.x,
          here.y,
          turned(
            degrees,
            0,
            0,
            shape("M-14-12H4L16 0 4 12h-18z", colourOf(edition, owner ?? "")),
            line("M-7-6l6 6-6 6M0-6l6 6-6 6", inkOn(colourOf(edition, owner ?? "")), 2),
          ),
        )}
      </Inked>
    </g>
  );
}

function Centre({ area }: Props) {
  const { x, y } = middle(area.inner);
  const size = Math.min(area.inner.width, area.inner.height) / 100;
  return (
    <g>
      <path d={area.fill} fill="#1f4a4c" />
      <rect {...inset(area.inner, 4)} rx={3} fill="none" stroke={c.BRASS} stroke-width={2} />
      {scaled(
        x,
        y,
        size,
        times(16, (i) =>
          turned(
            i * 22.5,
            0,
            0,
            shape(`M0 0l-5-22 5-${i % 2 ? 14 : 21} 5 ${i % 2 ? 14 : 21}z`, "#d9a83f77"),
          ),
        ),
        scaled(-25.6, -30, 0.8, <Inked>{envelope(false)}</Inked>),
      )}
    </g>
  );
}
