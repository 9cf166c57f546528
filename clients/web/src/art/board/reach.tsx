/** The places that can be picked: how they are lit, and the buttons that pick them. */

import { useRef, useState } from "preact/hooks";
import { PlaceKind } from "../../gen/clueless/v1/edition_pb";
import { GOLD } from "../paints";
import { Inked, scaled, shape, turned } from "../shapes";
import { placeNames } from "./describe";
import { type Area, isRoom, type Layout, middle } from "./layout";
import { afterKey, nearest } from "./picking";
import { door } from "./room";

/** A tap that misses by up to this many pixels still picks a place. */
const TAP_SLACK = 22;

interface Props {
  layout: Layout;
  /** The places in reach, in reading order. */
  areas: Area[];
}

/** A dice move can end on dozens of plain squares, so they get a dot and no more. */
const isPlain = ({ place }: Area, layout: Layout) =>
  place.kind === PlaceKind.HALLWAY && !layout.steps;

/** Dims the rest of the board, and outlines or dots each place in reach. */
export function ReachLights({ layout, areas }: Props) {
  const { width, height } = layout;
  const board = `M12 0H${width - 12}q12 0 12 12V${height - 12}q0 12-12 12H12q-12 0-12-12V12Q0 0 12 0z`;
  const plain = areas.filter((area) => isPlain(area, layout));
  const edges = areas.map((area) => (isPlain(area, layout) ? "" : area.outline)).join("");
  return (
    <svg class="art-layer art-lights" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <path class="art-veil" d={board + areas.map((area) => area.fill).join("")} />
      <path class="art-lit-square" d={plain.map((area) => area.fill).join("")} />
      {plain.map(({ place, inner }) => (
        <circle
          key={place.id}
          class="art-lit-dot"
          cx={middle(inner).x}
          cy={middle(inner).y}
          r={6}
        />
      ))}
      <path class="art-lit-edge-under" d={edges} />
      <path class="art-lit-edge" d={edges} />
      <Inked width={0.9}>
        {layout.doorways
          .filter(({ room }) => areas.some(({ place }) => place.id === room))
          .map(door)}
      </Inked>
      {areas.map(({ place, inner, cells }) => {
        if (cells.length > 1) return footprints(inner.x + 19, inner.y + inner.height - 19);
        return (
          layout.steps &&
          place.kind === PlaceKind.HALLWAY &&
          footprints(middle(inner).x, middle(inner).y)
        );
      })}
    </svg>
  );
}

const footprints = (x: number, y: number) =>
  scaled(
    x,
    y,
    1.35,
    <circle r={10.5} fill="#1c4f4a" stroke={GOLD} stroke-width={1.4} />,
    turned(
      20,
      0,
      0,
      shape(
        "M-5.4 3c-3-10 5-11 4 0zm.2 1.4h3.7c.6 5-4.3 5-3.7 0zM1.4-1c-1-10 7-9 4 0zm.1 1.4h3.7c.6 5-4.3 5-3.7 0z",
        GOLD,
      ),
    ),
  );

export function ReachButtons({
  layout,
  areas,
  scale,
  onPick,
}: Props & { scale: number; onPick: (place: string) => void }) {
  const group = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState<string>();
  const current = areas.find((area) => area.place.id === focused) ?? areas.find(isRoom) ?? areas[0];
  const names = placeNames(areas.map((area) => area.place));

  const onKeyDown = (event: KeyboardEvent) => {
    const next = current && afterKey(areas, current, event.key);
    if (!next || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    group.current?.querySelectorAll("button")[areas.indexOf(next)]?.focus();
  };

  const onMiss = (event: MouseEvent) => {
    if (!group.current || event.target !== group.current) return;
    const { left, top } = group.current.getBoundingClientRect();
    const point = { x: (event.clientX - left) / scale, y: (event.clientY - top) / scale };
    const area = nearest(areas, point, TAP_SLACK / scale);
    if (area) onPick(area.place.id);
  };

  return (
    <div
      ref={group}
      class="art-layer"
      role="toolbar"
      aria-label="Places in reach"
      onKeyDown={onKeyDown}
      onClick={onMiss}
    >
      {areas.map(({ place, inner }, index) => (
        <button
          key={place.id}
          type="button"
          class="art-target"
          data-place={place.id}
          aria-label={names[index]}
          title={names[index]}
          tabIndex={place === current?.place ? 0 : -1}
          style={{
            left: `${(100 * inner.x) / layout.width}%`,
            top: `${(100 * inner.y) / layout.height}%`,
            width: `${(100 * inner.width) / layout.width}%`,
            height: `${(100 * inner.height) / layout.height}%`,
          }}
          onFocus={() => setFocused(place.id)}
          onClick={() => onPick(place.id)}
        />
      ))}
    </div>
  );
}
