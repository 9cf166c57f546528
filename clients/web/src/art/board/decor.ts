/** Chooses a room's floor and furniture. */

import { byKeyword, type Named } from "../keywords";
import * as c from "../paints";
import type { Drawing } from "../shapes";
import * as middle from "./centrepieces";
import * as f from "./fittings";
import type { Floor } from "./floors";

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
  decor(
    "carpet",
    carpet,
    middle.bed(quilt),
    f.workstation,
    f.bookcase,
    f.cabinet,
    f.lamp,
    f.cabinet,
  );

const DECORS: Record<string, Decor> = {
  "study office": decor(
    "boards",
    "#b07c4c",
    middle.desk,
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
    middle.medallion,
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
    middle.suite(c.BRASS, c.WINE),
    f.fireplace,
    f.sideboard,
    f.lamp,
    f.plant,
    f.armchair(c.GREEN),
  ),
  "library archive": decor(
    "parquet",
    "#9c6b45",
    middle.readingTable,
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
    middle.billiardTable,
    f.cues,
    f.armchair(c.OAK),
    f.armchair(c.OAK),
    f.sideboard,
    f.lamp,
  ),
  "dining mess canteen": decor(
    "carpet",
    "#6483b0",
    middle.diningTable,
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
    middle.fountain,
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
    middle.piano,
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
    middle.worktable,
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
    middle.foldingTable,
    f.washer,
    f.washer,
    f.washer,
    f.washer,
    f.sink,
  ),
  "stairwell stairs staircase landing": decor(
    "stone",
    "#bfb08e",
    middle.stairs,
    f.plant,
    f.crate,
    f.lamp,
  ),
  "bathroom bath washroom": decor(
    "tiles",
    "#86c2c2",
    middle.bath,
    f.sink,
    f.toilet,
    f.cabinet,
    f.plant,
  ),
  leonards: bedroom("#8ba876", c.GREEN),
  sheldons: bedroom("#7f98c0", c.RED),
  "bedroom cabin nursery": bedroom("#b596a8", c.BLUE),
  pennys: decor(
    "boards",
    "#e3b586",
    middle.suite(c.TEAL, c.PINK),
    f.sideboard,
    f.lamp,
    f.plant,
    f.armchair(c.ORANGE),
  ),
  "living sitting": decor(
    "boards",
    "#b98652",
    middle.suite("#8f4f2e", c.BLUE),
    f.workstation,
    f.bookcase,
    f.workstation,
    f.globe,
    f.lamp,
  ),
  "roof rooftop terrace observatory": decor(
    "stone",
    "#7d8794",
    middle.telescope,
    f.vent,
    f.vent,
    f.flowers,
    f.crate,
  ),
  "cellar basement vault": decor(
    "stone",
    "#8d867c",
    middle.casks,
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
    middle.boat,
    f.barrel,
    f.crate,
    f.crate,
    f.barrel,
  ),
  "lamp lighthouse tower": decor("stone", "#7d8794", middle.lantern, f.barrel, f.cabinet, f.crate),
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
      middle.roundTable(accent),
      f.settee(accent),
      f.sideboard,
      f.plant,
      f.lamp,
      f.cabinet,
    )
  );
}
