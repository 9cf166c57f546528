/** Where tokens stand within their places, and the way that they walk between places. */

import { type Card, CardKind, type Edition, PlaceKind } from "../../gen/clueless/v1/edition_pb";
import {
  type Area,
  CELL,
  firstStep,
  inset,
  isRoom,
  type Layout,
  middle,
  type Point,
  type Rect,
} from "./layout";
import { nameBand } from "./nameplates";

/** The middle of a token, its diameter, and the id of its place. */
export interface Spot extends Point {
  size: number;
  place: string;
}

/** Shares a rectangle among tokens of at most `largest` across, in rows about its middle. */
function pack(rect: Rect, count: number, largest: number) {
  const pitchWith = (rows: number) =>
    Math.min(largest * 1.08, rect.width / Math.ceil(count / rows), rect.height / rows);
  let rows = 1;
  for (let more = 2; more <= count; more++) if (pitchWith(more) > pitchWith(rows)) rows = more;
  const [columns, pitch, centre] = [Math.ceil(count / rows), pitchWith(rows), middle(rect)];
  return (index: number) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: centre.x + ((index % columns) - (inRow - 1) / 2) * pitch,
      y: centre.y + (row - (rows - 1) / 2) * pitch,
      size: pitch / 1.08,
    };
  };
}

function standingRoom(area: Area, count: number, scale: number): Rect {
  // Tokens spill a little over the edge of a square, so that they stay large enough to read.
  if (area.cells.length === 1) return inset(area.inner, count > 1 ? -12 : -7);
  const floor = inset(area.inner, 4);
  if (!isRoom(area)) return floor;
  const band = nameBand(area, scale);
  const top = band.y + band.height + 2;
  return { ...floor, y: top, height: floor.y + floor.height - top };
}

/** A spot for each token, by card id. The token of `me` comes last, so that its tag covers no other. */
export function spotsOf(
  edition: Edition,
  layout: Layout,
  tokens: Readonly<Record<string, string>>,
  scale: number,
  me?: string,
) {
  const rank = (card: Card) => (card.id === me ? 2 : Number(card.kind === CardKind.SUSPECT));
  const cards = edition.cards.toSorted((a, b) => rank(a) - rank(b));
  const usual = layout.steps ? CELL : CELL * 0.9;
  const largest = Math.max(usual, Math.min(usual * 1.25, 26 / scale));
  const spots = new Map<string, Spot>();
  for (const area of layout.areas.values()) {
    const here = cards.filter((card) => tokens[card.id] === area.place.id);
    const at = pack(standingRoom(area, here.length, scale), here.length, largest);
    here.forEach((card, index) => {
      const { x, y, size } = at(index);
      spots.set(card.id, {
        x,
        y,
        size: card.kind === CardKind.SUSPECT ? size : size * 0.92,
        place: area.place.id,
      });
    });
  }
  return spots;
}

/**
 * The points that a token passes between two places, along hallways and through doors. This only
 * decorates a move that has been made. There are none if it went by a passage or cannot have walked.
 */
export function waypoints(layout: Layout, from: string, to: string): Point[] {
  const start = layout.areas.get(from);
  if (!start || start.place.passages.includes(to) || start.place.joins.includes(to)) return [];
  const routes = new Map([[from, [] as Point[]]]);
  // A map visits the entries that are added while it is read, which makes it the search's queue.
  for (const [id, route] of routes) {
    for (const exit of layout.areas.get(id)?.place.exits ?? []) {
      if (exit === to) return route;
      const next = layout.areas.get(exit);
      if (next && !isRoom(next) && !routes.has(exit))
        routes.set(exit, [...route, middle(next.inner)]);
    }
  }
  return [];
}

/** Whether a starting square is left upwards or downwards. Other places give nothing. */
export function wayOut(layout: Layout, id: string): "up" | "down" | undefined {
  const start = layout.areas.get(id);
  const exit = start && firstStep(layout, start);
  if (start?.place.kind !== PlaceKind.START || !exit || exit.inner.y === start.inner.y)
    return undefined;
  return exit.inner.y > start.inner.y ? "down" : "up";
}
