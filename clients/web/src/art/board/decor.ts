/** Chooses a room's floor and furniture, and finds places for the furniture. */

import { byKeyword, type Named } from "../keywords";
import * as c from "../paints";
import type { Drawing } from "../shapes";
import type { Floor } from "./floors";
import * as f from "./furniture";
import { inset, overlap, type Point, type Rect } from "./layout";

export interface Decor {
  floor: Floor;
  colour: string;
  centrepiece: () => Drawing;
  /** The most telling come first, since those that find no free wall are left out. */
  fittings: f.Fitting[];
}

const decor = (
  floor: Floor,
  colour: string,
  centrepiece: () => Drawing,
  ...fittings: f.Fitting[]
): Decor => ({ floor, colour, centrepiece, fittings });

const bedroom = (carpet: string, quilt: string) =>
  decor("carpet", carpet, f.bed(quilt), f.workstation, f.bookcase, f.cabinet, f.lamp, f.cabinet);

const DECORS: Record<string, Decor> = {
  "study office": decor(
    "boards",
    "#b07c4c",
    f.desk,
    f.bookcase,
    f.fireplace,
    f.globe,
    f.armchair(c.WINE),
    f.lamp,
    f.plant,
  ),
  "hall foyer lobby entrance": decor(
    "chequer",
    "#e6dcc6",
    f.medallion,
    f.settee(c.WINE),
    f.plant,
    f.plant,
    f.sideboard,
    f.lamp,
    f.lamp,
  ),
  "lounge parlour parlor drawing salon": decor(
    "carpet",
    "#a9504a",
    f.suite(c.BRASS, c.WINE),
    f.fireplace,
    f.sideboard,
    f.lamp,
    f.plant,
    f.armchair(c.GREEN),
  ),
  "library archive": decor(
    "parquet",
    "#9c6b45",
    f.readingTable,
    f.bookcase,
    f.bookcase,
    f.bookcase,
    f.bookcase,
    f.bookcase,
    f.bookcase,
    f.globe,
    f.lamp,
  ),
  "billiard billiards games pool": decor(
    "carpet",
    "#5d7f8c",
    f.billiardTable,
    f.cues,
    f.armchair(c.OAK),
    f.armchair(c.OAK),
    f.sideboard,
    f.lamp,
  ),
  "dining mess canteen": decor(
    "carpet",
    "#6483b0",
    f.diningTable,
    f.fireplace,
    f.sideboard,
    f.sideboard,
    f.plant,
    f.lamp,
    f.plant,
  ),
  "conservatory garden greenhouse": decor(
    "tiles",
    "#9dbd92",
    f.fountain,
    f.flowers,
    f.flowers,
    f.settee(c.CREAM),
    f.plant,
    f.plant,
    f.flowers,
    f.plant,
  ),
  "ballroom music theatre": decor(
    "parquet",
    "#dfb873",
    f.piano,
    f.settee(c.PLUM),
    f.lamp,
    f.lamp,
    f.armchair(c.PLUM),
    f.armchair(c.PLUM),
    f.plant,
  ),
  "kitchen galley pantry": decor(
    "tiles",
    "#cf8f68",
    f.worktable,
    f.stove,
    f.sink,
    f.sideboard,
    f.cabinet,
    f.cabinet,
    f.barrel,
  ),
  "laundry scullery": decor(
    "tiles",
    "#9fb4ba",
    f.foldingTable,
    f.washer,
    f.washer,
    f.washer,
    f.washer,
    f.sink,
  ),
  "stairwell stairs staircase landing": decor(
    "stone",
    "#bfb08e",
    f.stairs,
    f.plant,
    f.crate,
    f.lamp,
  ),
  "bathroom bath washroom": decor("tiles", "#86c2c2", f.bath, f.sink, f.toilet, f.cabinet, f.plant),
  leonards: bedroom("#8ba876", c.GREEN),
  sheldons: bedroom("#7f98c0", c.RED),
  "bedroom cabin nursery": bedroom("#b596a8", c.BLUE),
  pennys: decor(
    "boards",
    "#e3b586",
    f.suite(c.TEAL, c.PINK),
    f.sideboard,
    f.lamp,
    f.plant,
    f.armchair(c.ORANGE),
  ),
  "living sitting": decor(
    "boards",
    "#b98652",
    f.suite("#8f4f2e", c.BLUE),
    f.workstation,
    f.bookcase,
    f.workstation,
    f.globe,
    f.lamp,
  ),
  "roof rooftop terrace observatory": decor(
    "stone",
    "#7d8794",
    f.telescope,
    f.vent,
    f.vent,
    f.flowers,
    f.crate,
  ),
  "cellar basement vault": decor(
    "stone",
    "#8d867c",
    f.worktable,
    f.barrel,
    f.barrel,
    f.barrel,
    f.crate,
    f.barrel,
    f.crate,
  ),
  "jetty dock pier harbour deck": decor(
    "boards",
    "#b9a27e",
    f.boat,
    f.barrel,
    f.crate,
    f.crate,
    f.barrel,
  ),
  "lamp lighthouse tower": decor("stone", "#7d8794", f.lantern, f.barrel, f.cabinet, f.crate),
};

const PLAIN: [Floor, string, string][] = [
  ["boards", "#b98652", c.GREEN],
  ["carpet", "#a9605a", c.NAVY],
  ["tiles", "#9db5a0", c.WINE],
  ["parquet", "#d3a968", c.PLUM],
  ["carpet", "#6f8bb0", c.RED],
];

/** `index` is the room's position in the edition. It varies the rooms that no keyword matches. */
export function decorOf(room: Named, index: number): Decor {
  const [floor, colour, accent] = PLAIN[index % PLAIN.length] ?? ["boards", c.OAK, c.GREEN];
  return (
    byKeyword(DECORS, room) ??
    decor(
      floor,
      colour,
      f.roundTable(accent),
      f.settee(accent),
      f.sideboard,
      f.plant,
      f.lamp,
      f.cabinet,
    )
  );
}

/** A fitting's origin, the angle by which it is turned about that, and the floor that it covers. */
export interface Placed extends Point {
  fitting: f.Fitting;
  angle: number;
  covers: Rect;
}

const WALL_GAP = 5;

/** Stands fittings along the walls of `room`, clear of `keepClear` and of one another. */
export function furnish(room: Rect, fittings: f.Fitting[], keepClear: Rect[]): Placed[] {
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
function spotsAlong(floor: Rect, wall: number, fitting: f.Fitting): Placed[] {
  const { width } = fitting;
  const depth = f.FITTING_DEPTH;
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
