/** The part of the board that never changes during a game: its ground, floors, walls and doors. */

import { useId, useMemo } from "preact/hooks";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { Inked } from "../shapes";
import { Cellar } from "./cellar";
import { FloorPatterns } from "./floors";
import { inset, isRoom, type Layout } from "./layout";
import { door, doormat, Room } from "./room";
import { Square } from "./squares";

interface Props {
  edition: Edition;
  layout: Layout;
  scale: number;
}

export function Plan({ edition, layout, scale }: Props) {
  const prefix = useId();
  // Preact skips a tree that it is given again, and this one has thousands of nodes.
  return useMemo(() => {
    const areas = [...layout.areas.values()];
    const rooms = areas.filter(isRoom);
    const walls = rooms.map((room) => room.outline).join("");
    const whole = { x: 0, y: 0, width: layout.width, height: layout.height };
    return (
      <svg class="art-layer" viewBox={`0 0 ${layout.width} ${layout.height}`} aria-hidden="true">
        <defs>
          <FloorPatterns prefix={prefix} />
          <radialGradient id={`${prefix}light`} r="0.72">
            <stop offset="0.2" class="art-lamplight" />
            <stop offset="1" class="art-gloom" />
          </radialGradient>
        </defs>
        <rect {...whole} rx={12} class="art-ground" />
        <rect {...whole} rx={12} fill={`url(#${prefix}carpet)`} opacity={0.45} />
        <rect {...inset(whole, 5)} rx={8} class="art-frame" />
        <path d={areas.map((area) => area.outline).join("")} class="art-wall" />
        {areas.map(
          (area) =>
            isRoom(area) || (
              <Square key={area.place.id} edition={edition} layout={layout} area={area} />
            ),
        )}
        {layout.cellar && <Cellar rect={layout.cellar} />}
        {rooms.map((area, index) => (
          <Room
            key={area.place.id}
            area={area}
            index={index}
            doorways={layout.doorways}
            scale={scale}
            prefix={prefix}
          />
        ))}
        <path d={walls} class="art-wall-shadow" />
        <path d={walls} class="art-wall" />
        <path d={walls} class="art-wall-top" />
        <Inked width={0.9}>
          {edition.mechanisms?.blocking && !layout.steps && layout.doorways.map(doormat)}
          {layout.doorways.map(door)}
        </Inked>
      </svg>
    );
  }, [edition, layout, scale, prefix]);
}
