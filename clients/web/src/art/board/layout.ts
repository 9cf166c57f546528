/** Turns a board's cells into shapes. Lengths are in drawing units, in which a cell is about 40. */

import {
  type Cell,
  type Edition,
  Movement,
  type Place,
  PlaceKind,
} from "../../gen/clueless/v1/edition_pb";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

/** A place as it is drawn. */
export interface Area {
  place: Place;
  /** One rectangle for each cell. */
  cells: Rect[];
  /** The largest rectangle inside the place, where its name, furniture and tokens go. */
  inner: Rect;
  /** A path that fills the place. */
  fill: string;
  /** A path along its edge. */
  outline: string;
}

/** The middle of a doorway, its width, and the angle in degrees that turns "down" into the room. */
export interface Doorway extends Point {
  room: string;
  width: number;
  angle: number;
}

export interface Layout extends Size {
  areas: Map<string, Area>;
  doorways: Doorway[];
  /** The block that nobody enters, if the board has one. */
  cellar: Rect | undefined;
  /** Whether tokens move by steps, which makes a hallway a whole move and not a square to count. */
  steps: boolean;
}

export const CELL = 40;
const MARGIN = 15;
/** Where tokens move by steps, rows and columns that hold no room are this much wider. */
const LANE = 1.7;
/** Cells stretch up to this far from square, to fill their container. */
const MAX_STRETCH = 1.3;

export const middle = (rect: Rect): Point => ({
  x: rect.x + rect.width / 2,
  y: rect.y + rect.height / 2,
});

export const inset = (rect: Rect, by: number): Rect => ({
  x: rect.x + by,
  y: rect.y + by,
  width: rect.width - 2 * by,
  height: rect.height - 2 * by,
});

export const overlap = (a: Rect, b: Rect) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const rectPath = (r: Rect) => `M${r.x} ${r.y}h${r.width}v${r.height}h${-r.width}z`;

/** The exit of a starting square that leads most directly into the board. */
export function firstStep(layout: Layout, start: Area): Area | undefined {
  const fromMiddle = ({ inner }: Area) =>
    Math.hypot(middle(inner).x - layout.width / 2, middle(inner).y - layout.height / 2);
  const exits = start.place.exits.flatMap((id) => layout.areas.get(id) ?? []);
  return exits.sort((a, b) => fromMiddle(a) - fromMiddle(b))[0];
}

export const isRoom = (area: Area) => area.place.kind === PlaceKind.ROOM;

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** Lays the board out to suit a container whose width is `aspect` times its height. */
export function layOut(edition: Edition, aspect?: number): Layout {
  const { width = 0, height = 0, places = [], doors = [], cellar = [] } = edition.board ?? {};
  const roomCells = places
    .filter((place) => place.kind === PlaceKind.ROOM)
    .flatMap((room) => room.cells);
  const steps = edition.mechanisms?.movement === Movement.STEP;
  const lane = steps ? LANE : 1;
  const weights = (count: number, axis: keyof Point) =>
    Array.from({ length: count }, (_, i) =>
      roomCells.some((cell) => cell[axis] === i) ? 1 : lane,
    );
  const columns = weights(width, "x");
  const rows = weights(height, "y");
  const wanted = aspect ? (aspect * sum(rows)) / sum(columns) : 1;
  const stretch = Math.min(MAX_STRETCH, Math.max(1 / MAX_STRETCH, wanted));
  const gridLine = (sizes: number[], by: number) => (i: number) =>
    MARGIN + Math.round(sum(sizes.slice(0, i)) * CELL * Math.max(1, by));
  const left = gridLine(columns, stretch);
  const top = gridLine(rows, 1 / stretch);
  const rectOf = (x: number, y: number, across = 1, down = 1): Rect => ({
    x: left(x),
    y: top(y),
    width: left(x + across) - left(x),
    height: top(y + down) - top(y),
  });

  const areaOf = (place: Place): Area => {
    const covered = new Set(place.cells.map(({ x, y }) => `${x},${y}`));
    const has = (x: number, y: number) => covered.has(`${x},${y}`);
    const cells = place.cells.map(({ x, y }) => rectOf(x, y));
    const edges = place.cells.flatMap(({ x, y }) => [
      has(x, y - 1) ? "" : `M${left(x)} ${top(y)}H${left(x + 1)}`,
      has(x, y + 1) ? "" : `M${left(x)} ${top(y + 1)}H${left(x + 1)}`,
      has(x - 1, y) ? "" : `M${left(x)} ${top(y)}V${top(y + 1)}`,
      has(x + 1, y) ? "" : `M${left(x + 1)} ${top(y)}V${top(y + 1)}`,
    ]);
    const inner = rectOf(...largestBlock(place.cells, has));
    return { place, cells, inner, fill: cells.map(rectPath).join(""), outline: edges.join("") };
  };

  const [first, last] = [cellar[0], cellar.at(-1)];
  return {
    steps,
    cellar: first && last && rectOf(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1),
    width: left(width) + MARGIN,
    height: top(height) + MARGIN,
    areas: new Map(places.map((place) => [place.id, areaOf(place)])),
    doorways: doors.flatMap(({ room, inside, outside }) => {
      if (!inside || !outside) return [];
      const cell = rectOf(inside.x, inside.y);
      const { x, y } = middle(cell);
      const [dx, dy] = [outside.x - inside.x, outside.y - inside.y];
      return {
        room,
        x: x + (dx * cell.width) / 2,
        y: y + (dy * cell.height) / 2,
        width: (dx ? cell.height : cell.width) - 8,
        angle: dy > 0 ? 180 : dx * 90,
      };
    }),
  };
}

/** The column, row, width and height of the largest rectangle of cells. */
function largestBlock(cells: Cell[], has: (x: number, y: number) => boolean) {
  let best: [number, number, number, number] = [0, 0, 0, 0];
  for (const { x, y } of cells) {
    let limit = Number.POSITIVE_INFINITY;
    for (let down = 1; has(x, y + down - 1); down++) {
      let across = 1;
      while (across < limit && has(x + across, y + down - 1)) across++;
      limit = across;
      if (across * down > best[2] * best[3]) best = [x, y, across, down];
    }
  }
  return best;
}
