/** Rooms seen from inside, on a canvas of 64 by 64. */

import * as c from "../paints";
import {
  box,
  type Drawing,
  disc,
  flat,
  line,
  mirrored,
  moved,
  oval,
  rod,
  shape,
  times,
  turned,
} from "../shapes";

/** A wall and a floor, which run past the canvas so that a frame of any shape is filled. */
const scene = (wall: string, floor: string, ...parts: Drawing[]) => [
  box(-9, -20, 82, 70, wall, 0),
  box(-9, 48, 82, 40, floor, 0),
  flat(box(-9, 48, 82, 2.5, c.SHADE, 0)),
  parts,
];

const books = (x: number, y: number, count: number, first = 0) =>
  times(count, (i) =>
    box(
      x + i * 4,
      y + ((i * 5 + first) % 3),
      4,
      10 - ((i * 5 + first) % 3),
      c.assorted(i + first),
      0,
    ),
  );

const nightWindow = (x: number, y: number) =>
  moved(
    x,
    y,
    box(0, 0, 16, 18, c.NAVY),
    flat(disc(11.5, 4.5, 2.2, c.GOLD)),
    line("M8 0v18M0 9h16M0 0h16v18H0z", c.WHITE, 1.2),
  );

const sofa = (colour: string) => [
  line("M13 52v4M51 52v4", c.INK, 2.4),
  box(12, 31, 40, 16, colour, 4),
  line("M25 32v11M39 32v11"),
  box(12, 43, 40, 10, colour, 2),
  line("M14 48h36"),
  mirrored(32, box(7, 38, 8, 15, colour, 3.5)),
];

const bed = (colour: string) => [
  shape("M14 46V31q18-9 36 0v15z", c.WALNUT),
  mirrored(32, box(18, 33, 13, 7, c.WHITE, 3)),
  shape("M15 39h34l6 12v7H9v-7z", colour),
  shape("M15 39h34l2 4H13z", c.WHITE),
  line("M9 51h46"),
];

const frond = (x: number, y: number, colour: string) =>
  times(5, (i) =>
    turned(i * 34 - 68, x, y, shape(`M${x} ${y}q-7-12 0-22 7 10 0 22z`, i % 2 ? c.GREEN : colour)),
  );

export const ROOMS: Record<string, () => Drawing> = {
  "study office": () =>
    scene(
      "#6f8f74",
      c.OAK,
      nightWindow(36, 9),
      mirrored(
        32,
        box(9, 39, 14, 17, c.WALNUT),
        line("M9 47h14"),
        disc(16, 43.5, 1, c.GOLD),
        disc(16, 51.5, 1, c.GOLD),
      ),
      box(6, 36, 52, 4, c.OAK),
      flat(shape("M13 24h14l5 12H8z", "#f7d77499")),
      rod("M20 24v11m-4 0h8", c.BRASS, 1.2),
      shape("M11 25q0-8 9-8t9 8z", c.GREEN),
      box(40, 31, 6, 5, c.BLACK),
      shape("M43 31q-8-3-9-11 8 2 9 11z", c.WHITE),
    ),
  "hall foyer lobby entrance": () =>
    scene(
      "#c9ab7c",
      c.CREAM,
      flat(
        times(12, (i) =>
          box(-6 + (i % 6) * 14 - (i < 6 ? 0 : 7), i < 6 ? 50 : 57, 7, 7, c.BLACK, 0),
        ),
      ),
      mirrored(
        32,
        box(7, 8, 7, 41, c.WHITE, 0),
        box(5, 46, 11, 4, c.WHITE),
        box(5, 6, 11, 4, c.WHITE),
        line("M10.5 13v30", c.STEEL),
      ),
      box(25, 24, 14, 28, c.WALNUT),
      shape("M23 26V13q9-11 18 0v13z", c.OAK),
      disc(32, 18, 6, c.WHITE),
      line("M32 14v4l3 2"),
      box(28, 29, 8, 18, c.BLACK),
      line("M32 29v11", c.GOLD),
      disc(32, 42, 2.6, c.GOLD),
      box(22, 50, 20, 5, c.OAK),
    ),
  "lounge parlour parlor drawing salon": () =>
    scene(
      "#a8524a",
      c.WALNUT,
      box(22, 7, 20, 14, c.BRASS),
      box(24.5, 9.5, 15, 9, c.SKY, 0),
      shape("M24.5 18.5l5-6 4 4 2-2 4 4z", c.GREEN),
      box(13, 28, 38, 24, c.CREAM),
      box(10, 25, 44, 4, c.WHITE),
      shape("M20 52V41q12-14 24 0v11z", c.BLACK),
      shape("M26 50c-4-5 1-7 1-10l3 3 3-7c1 5 9 8 5 14z", c.ORANGE),
      flat(shape("M29 50q-1-4 3-6 4 3 3 6z", c.GOLD)),
      oval(32, 58, 19, 3.5, c.BRASS),
    ),
  "library archive": () =>
    scene(
      "#8a6a4a",
      c.WINE,
      box(9, 7, 46, 47, c.OAK),
      times(3, (i) => [
        box(12, 10 + i * 14, 40, 12, c.INK, 0),
        books(12, 12 + i * 14, 10 - i, i * 2),
      ]),
      rod("M41 12l5 46M49 12l5 46M42 21h8M43 31h8M44 41h8M45 51h8", c.PINE, 1.2),
    ),
  "billiard billiards games pool": () =>
    scene(
      "#4c6572",
      c.OAK,
      flat(shape("M25 17h14l13 17H12z", "#f7d77455")),
      line("M32-9v20"),
      shape("M23 18q1-8 9-8t9 8z", c.BRASS),
      mirrored(32, shape("M9 48h7l-1 11h-5z", c.WALNUT)),
      shape("M15 29h34l11 16v6H4v-6z", c.WALNUT),
      shape("M17 31h30l8 13H9z", "#3c9a63"),
      disc(25, 39, 2.6, c.WHITE),
      disc(36, 35.5, 2.4, c.RED),
      disc(42, 39.5, 2.6, c.GOLD),
      rod("M4 30l17 7.5", c.PINE, 0.9),
    ),
  "dining mess canteen": () =>
    scene(
      "#56729a",
      c.OAK,
      mirrored(32, rod("M7 57V27M7 46h8v11", c.WALNUT, 2.2)),
      shape("M13 37h38l3 17q-5 3-11 0-5 3-11 0-6 3-11 0-6 3-11 0z", c.WHITE),
      shape("M25 37h14v9l-7 4-7-4z", c.WINE),
      rod("M32 22v14M24 22q0 7 8 7t8-7", c.BRASS, 1.2),
      times(3, (i) => [
        box(22.5 + i * 8, 15, 3, 7, c.WHITE, 0),
        oval(24 + i * 8, 11.5, 1.6, 2.6, c.GOLD),
      ]),
      mirrored(32, shape("M15 28h5q0 5-2.5 5T15 28z", c.RED), line("M17.5 33v4")),
    ),
  "conservatory garden greenhouse": () =>
    scene(
      "#c4e2dc",
      "#c9825a",
      line(
        "M6 48V26C6-2 58-2 58 26v22M19 48V26q0-18 13-21 13 3 13 21v22M32 5v43M6 26h52M6 37h52",
        c.WHITE,
        1.8,
      ),
      frond(28, 42, c.LEAF),
      shape("M20 44h16l-2 13H22z", c.RED),
      box(18.5, 41, 19, 4, c.RED),
      line("M49 49V38", c.GREEN, 1.4),
      times(5, (i) => turned(i * 72, 49, 37, disc(49, 33.8, 2.4, c.PINK))),
      disc(49, 37, 1.6, c.GOLD),
      shape("M44 48h10l-2 8h-6z", c.BLUE),
    ),
  "ballroom music theatre": () =>
    scene(
      "#ecd9a6",
      c.PINE,
      mirrored(
        32,
        shape("M-9-20h26Q18 18 5 30l4 19H-9z", c.WINE),
        line("M32 16q-7 6-11-2M32 16q-3 5-5-2", c.OAK, 1.4),
        oval(21, 11.5, 1.4, 2.4, c.WHITE),
        oval(27, 11, 1.4, 2.4, c.WHITE),
      ),
      line("M32-9v28", c.OAK, 1.4),
      shape("M32 18l2 3-2 3-2-3z", c.SKY),
      shape("M22 39l26-14q4 5-3 8l-9 6z", c.BLACK),
      line("M46 32v8M19 46v11M47 46v11M32 46v8", c.INK, 2),
      shape("M15 39h33q5 4 0 8H15z", c.BLACK),
      box(13, 42, 19, 3.5, c.WHITE, 0),
      line("M17 42v2M20 42v2M25 42v2M28 42v2"),
    ),
  "kitchen galley pantry": () =>
    scene(
      "#dfe6d2",
      "#b9694a",
      line("M8 9h48", c.INK, 1.6),
      times(3, (i) => [
        line(`M${18 + i * 14} 9v6`, c.INK, 1.6),
        disc(18 + i * 14, 18 - i * 0.6, 5 - i, c.ORANGE),
      ]),
      box(11, 37, 42, 20, c.BLACK, 2),
      mirrored(
        32,
        box(15, 44, 15, 10, c.IRON),
        line("M19 47h7", c.GOLD, 1.4),
        disc(22, 40.5, 1.3, c.GOLD),
      ),
      shape("M33 29h15v6q0 2-2 2H35q-2 0-2-2z", c.STEEL),
      line("M31 29h19M39 27h3", c.INK, 1.6),
      shape("M17 37q-2-9 5-9 4 0 5 4l3-2-2 7z", c.RED),
    ),
  "laundry scullery": () =>
    scene(
      "#a9c9cf",
      c.IRON,
      box(14, 17, 34, 39, c.WHITE, 3),
      line("M14 26h34M19 21.5h9"),
      disc(42, 21.5, 2, c.RED),
      disc(31, 41, 11.5, c.STEEL),
      disc(31, 41, 8.5, c.SKY),
      shape("M22.5 41q4-4 8.5 0t8.5 0a8.5 8.5 0 0 1-17 0z", c.BLUE),
      box(18, 7, 9, 10, c.ORANGE),
      disc(52, 15, 4, c.SHINE),
      disc(43, 9, 2.5, c.SHINE),
      disc(55, 26, 2, c.SHINE),
    ),
  "stairwell stairs staircase landing": () =>
    scene(
      "#cdb88c",
      c.IRON,
      box(6, 13, 20, 35, c.STEEL, 0),
      line("M16 13v35"),
      rod("M6 21l20 9M6 31l20-10", c.GOLD, 2),
      shape("M14 58v-7h8v-7h8v-7h8v-7h8v-7h8v-7h19v42z", c.OAK),
      line("M14 51h8M22 44h8M30 37h8M38 30h8M46 23h8M54 16h12", c.CREAM, 1.6),
      line("M26 44V33M34 37V26M42 30V19M50 23V12", c.INK, 1.4),
      rod("M18 50V39L60 3", c.WALNUT, 1.8),
    ),
  "bathroom bath washroom": () =>
    scene(
      "#8ec5c8",
      c.CREAM,
      line("M0 12h64M0 24h64M0 36h64M12 0v48M25 0v48M38 0v48M51 0v48", c.SHINE, 0.7),
      rod("M51 38V14q0-7-9-6", c.STEEL, 1.6),
      shape("M36 12q0-7 8-3l-1 6z", c.STEEL),
      line("M35 16l-4 6M39 18l-3 7M43 19l-1 7", c.BLUE),
      times(4, (i) => disc(28 + i * 5.5, 36 - (i % 2) * 2, 4, c.WHITE)),
      shape("M12 32q3 2 6 1c-3-6 5-8 5-3l3 1-3 1q1 6-5 6-6 0-6-6z", c.GOLD),
      mirrored(32, shape("M18 51l-3 7h4l4-6z", c.BRASS)),
      shape("M9 39h46q0 15-13 15H22Q9 54 9 39z", c.WHITE),
      box(7, 37, 50, 4, c.WHITE, 2),
    ),
  leonards: () =>
    scene(
      "#9db58c",
      c.OAK,
      nightWindow(36, 6),
      box(12, 7, 15, 17, c.WHITE),
      times(3, (i) => turned(i * 60, 19.5, 15.5, oval(19.5, 15.5, 5.5, 2, "none"))),
      bed(c.GREEN),
    ),
  sheldons: () =>
    scene(
      "#8fa6c6",
      c.OAK,
      books(12, 10, 6),
      shape("M46 6l-6 8h4l-2 6 8-9h-4l3-5z", c.GOLD),
      box(9, 20, 46, 2.5, c.PINE),
      bed(c.RED),
      line("M22 44l-3 13M32 44v13M42 44l3 13M12 47h40", c.GOLD, 0.9),
    ),
  "bedroom cabin nursery": () => scene("#c5a9b8", c.OAK, nightWindow(24, 6), bed(c.BLUE)),
  pennys: () =>
    scene(
      "#f3c9a0",
      c.PINE,
      line("M0 8q16 12 32 2 16 10 32-2"),
      times(6, (i) => disc(9.5 + i * 9, i % 3 === 1 ? 17 : 15, 2.2, i % 2 ? c.PINK : c.GOLD)),
      sofa(c.TEAL),
      turned(-12, 21, 39, box(16, 34, 10, 10, c.PINK, 2)),
      turned(12, 43, 39, box(38, 34, 10, 10, c.ORANGE, 2)),
    ),
  "living sitting": () =>
    scene(
      "#b9b08a",
      c.OAK,
      nightWindow(11, 8),
      line("M39 12l8 5 7-7M47 17l-3 7", c.INK, 1.6),
      [
        disc(47, 17, 4, c.RED),
        disc(39, 12, 2.8, c.WHITE),
        disc(54, 10, 2.8, c.BLUE),
        disc(44, 24, 2.6, c.GOLD),
      ],
      sofa("#8f4f2e"),
      box(39, 35, 10, 9, c.RED, 2),
    ),
  "roof rooftop terrace observatory": () =>
    scene(
      c.NAVY,
      c.IRON,
      flat(
        disc(47, 14, 7, c.CREAM),
        disc(45, 12, 1.6, c.SHADE),
        disc(49, 17, 1.1, c.SHADE),
        times(6, (i) => disc(8 + i * 6, 7 + ((i * 11) % 17), 0.8, c.WHITE)),
      ),
      shape("M-9 42V33h17v-6h9v9h9v-5h10v4h9v-9h10v8h18v8z", "#3d5a7d"),
      box(-9, 41, 82, 8, c.RED, 0),
      line("M0 45h64M10 41v4M26 41v4M42 41v4M56 41v4", c.WINE, 0.8),
      line("M28 33l16-16", "#ff6a55", 1.4),
      rod("M22 41l-7 16M22 41l7 16", c.STEEL, 1.2),
      turned(-45, 22, 39, box(12, 35.5, 20, 7, c.WHITE), box(29, 34.5, 4, 9, c.BRASS)),
    ),
  "cellar basement vault": () =>
    scene(
      "#6d6a6a",
      "#8d867c",
      shape("M6 48V28C6 0 58 0 58 28v20z", c.BLACK),
      [
        [21, 46],
        [43, 46],
        [32, 27],
      ].map(([x = 0, y = 0]) => [
        disc(x, y, 11, c.IRON),
        disc(x, y, 8.5, c.OAK),
        line(`M${x - 3} ${y - 7}v14m6 0v-14`, c.WALNUT),
        disc(x, y + 3, 1.4, c.BRASS),
      ]),
    ),
  "jetty dock pier harbour deck": () =>
    scene(
      c.SKY,
      c.BLUE,
      box(-9, 36, 82, 50, c.BLUE, 0),
      shape("M46 12v20H34zM48 16l8 16h-8z", c.WHITE),
      shape("M34 34h23l-4 6H38z", c.RED),
      rod("M10 40v19M30 42v17", c.WALNUT, 3),
      box(-9, 45, 46, 4.5, c.PINE),
      line("M41 50q3 2 6 0t6 0M15 56q3 2 6 0M12 17q3-3 5 1 2-4 5-1", c.WHITE),
    ),
  "lamp lighthouse tower": () =>
    scene(
      c.NAVY,
      c.BLUE,
      flat(mirrored(32, shape("M32 19L-9 6v26z", "#f7d77488"))),
      shape("M26 25h12l4 31H22z", c.WHITE),
      shape("M25 33h14l1 7H24zM23 48h18l1 8H22z", c.RED),
      box(27, 15, 10, 8, c.GOLD),
      shape("M24 15l8-8 8 8zM23 23h18v3H23z", c.RED),
    ),
};

/** Pictures for rooms whose ids two built-in editions share, by edition and room. */
export const EDITION_ROOMS: Record<string, () => Drawing> = {
  "big-bang/kitchen": () =>
    scene(
      "#e9cf8a",
      c.OAK,
      box(8, 10, 21, 45, c.WHITE, 3),
      line("M8 25h21M25 16v5M25 30v9", c.INK, 1.3),
      box(12, 30, 7, 9, c.GOLD, 0),
      disc(15.5, 30, 1.2, c.RED),
      box(34, 9, 23, 12, c.TEAL),
      line("M45.5 9v12"),
      box(33, 41, 25, 14, c.TEAL),
      box(31, 38, 29, 3.5, c.PINE),
      line("M45 29l5-6M47 29l6-4"),
      shape("M38 29h13l-2 9h-9z", c.WHITE),
      flat(disc(44.5, 33.5, 2, c.RED)),
    ),
};

const WALLS = ["#6f8f74", "#a8524a", "#56729a", "#c9ab7c", "#8d6f96"];

/** A door left ajar, for a room that has no picture. Its wall differs from its neighbours'. */
export const doorway = (index: number): Drawing =>
  scene(
    WALLS[index % WALLS.length] ?? c.CREAM,
    c.OAK,
    box(17, 8, 30, 41, c.CREAM),
    box(20, 11, 24, 38, c.GOLD, 0),
    flat(shape("M34 49h10l14 20H30z", "#f7d77499")),
    shape("M20 11l16 4v40l-16-6z", c.WALNUT),
    shape("M23 17l9 2v11l-9-2zM23 34l9 2v12l-9-3z", c.OAK),
    disc(34, 34, 1.4, c.GOLD),
  );
