/** Furniture, seen from above. */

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
  scaled,
  shape,
  times,
  turned,
} from "../shapes";

/** Something that stands against a wall. It is drawn with the wall along its top, from (0, 0). */
export interface Fitting {
  width: number;
  draw: () => Drawing;
}

export const FITTING_DEPTH = 20;

const fitting = (width: number, draw: () => Drawing): Fitting => ({ width, draw });

const leaves = (x: number, y: number, size: number) =>
  scaled(
    x,
    y,
    size / 10,
    times(8, (i) =>
      turned(i * 135, 0, 0, shape("M0 0q-5-6 0-11 5 5 0 11z", i < 4 ? c.GREEN : c.LEAF)),
    ),
  );

const seat = (width: number, colour: string) => [
  box(0, 0, width, 19, colour, 4),
  box(5, 6, width - 10, 14, colour, 2),
  flat(box(6, 7, width - 12, 12, "#ffffff33", 2)),
  times(Math.round(width / 20) - 1, (i) =>
    line(`M${5 + ((i + 1) * (width - 10)) / Math.round(width / 20)} 6v14`),
  ),
];

const chair = (x: number, y: number, angle: number, colour: string) =>
  moved(x, y, turned(angle, 0, 0, box(-6, -5, 12, 11, colour, 2), box(-7, -7, 14, 3, c.WALNUT)));

const rug = (colour: string, border: string) => [
  flat(box(-48, -32, 96, 64, colour, 2)),
  line("M-44-28h88v56h-88z", border, 2),
  line("M-40-24h80v48h-80z", border, 0.6),
];

const paper = (x: number, y: number, angle: number) =>
  turned(
    angle,
    x,
    y,
    box(x - 5, y - 6, 10, 12, c.WHITE, 0),
    line(`M${x - 3} ${y - 3}h6m-6 3h6m-6 3h4`, c.IRON, 0.7),
  );

export const plant = fitting(21, () => [disc(10.5, 10, 7, c.RED), leaves(10.5, 10, 10)]);
export const bookcase = fitting(44, () => [
  box(0, 0, 44, 14, c.WALNUT),
  times(10, (i) => box(2 + i * 4, 2, 4, 10 - ((i * 2) % 3), c.assorted(i), 0)),
]);
export const armchair = (colour: string) => fitting(23, () => seat(23, colour));
export const settee = (colour: string) => fitting(44, () => seat(44, colour));
export const fireplace = fitting(42, () => [
  box(3, 0, 36, 19, c.STEEL),
  box(10, 4, 22, 11, c.BLACK),
  flat(shape("M13 6l2 9 3-4 3 8 3-8 3 4 2-9z", c.ORANGE), shape("M17 6l4 8 4-8z", c.GOLD)),
  box(0, 0, 42, 7, c.CREAM),
]);
export const sideboard = fitting(36, () => [
  box(0, 0, 36, 14, c.OAK),
  disc(9, 7, 4, c.WHITE),
  disc(20, 7, 2.5, c.RED),
  disc(28, 7, 3, c.BRASS),
]);
export const lamp = fitting(17, () => [
  flat(disc(8.5, 9, 14, "#ffe9a34d")),
  disc(8.5, 9, 8, c.GOLD),
  disc(8.5, 9, 3, c.WHITE),
]);
export const globe = fitting(19, () => [
  disc(9.5, 10, 9, c.BRASS),
  disc(9.5, 10, 7, c.BLUE),
  flat(shape("M5 7l5-3 2 4-3 2 3 5-4-1z", c.LEAF)),
]);
export const stove = fitting(30, () => [
  box(0, 0, 30, 20, c.BLACK),
  times(4, (i) => disc(8 + (i % 2) * 14, i < 2 ? 5.5 : 14.5, 3.8, i === 2 ? c.ORANGE : c.IRON)),
]);
export const sink = fitting(32, () => [
  box(0, 0, 32, 18, c.WHITE),
  box(6, 5, 20, 10, c.SKY, 4),
  rod("M16 2v6", c.STEEL, 1.4),
]);
export const cabinet = fitting(24, () => [box(0, 0, 24, 18, c.PINE), line("M0 14h24M12 14v4")]);
export const washer = fitting(22, () => [
  box(0, 0, 22, 20, c.WHITE, 2),
  disc(11, 12, 6, c.SKY),
  line("M0 4h22M8 12q3-3 6 0"),
]);
export const toilet = fitting(16, () => [
  oval(8, 12, 6.5, 8, c.WHITE),
  oval(8, 13, 3.5, 4.5, c.SKY),
  box(0, 0, 16, 6, c.WHITE, 2),
]);
export const workstation = fitting(38, () => [
  box(0, 0, 38, 16, c.PINE),
  box(6, 3, 15, 10, c.BLACK),
  box(8, 5, 11, 4, c.SKY, 0),
  disc(30, 8, 3, c.RED),
]);
export const cues = fitting(40, () => [
  box(2, 0, 36, 11, c.WALNUT),
  rod("M0 3.5h40M0 8h40", c.CREAM, 1),
]);
export const flowers = fitting(42, () => [
  box(0, 0, 42, 15, c.WALNUT),
  times(4, (i) => [
    leaves(7 + i * 9.4, 8, 6.5),
    disc(7 + i * 9.4, 8, 2.4, i % 2 ? c.PINK : c.GOLD),
  ]),
]);
export const barrel = fitting(19, () => [
  disc(9.5, 10, 9, c.IRON),
  disc(9.5, 10, 7, c.OAK),
  line("M7 4v12M12 4v12", c.WALNUT),
]);
export const crate = fitting(19, () => [
  box(0, 0, 19, 19, c.PINE),
  line("M3 3h13v13H3zl13 13", c.WALNUT),
]);
export const vent = fitting(22, () => [
  box(0, 0, 22, 20, c.STEEL, 2),
  disc(11, 10, 7, c.BLACK),
  line("M6 10h10M11 5v10", c.STEEL, 2),
]);
/** The steps down into a secret passage. */
export const trapdoor = fitting(30, () => [
  box(0, 0, 30, 20, c.BRASS),
  box(2, 2, 26, 16, c.INK, 0),
  flat(times(5, (i) => box(3 + i * 5, 3 + i * 0.7, 4, 14 - i * 1.4, `#f1e4c3${"fc964"[i]}0`, 0))),
]);

// What follows stands in the middle of a room, around (0, 0), within 100 by 68.

export const desk = () => [
  rug(c.GREEN, c.GOLD),
  chair(0, -16, 0, c.WINE),
  box(-30, -11, 60, 28, c.WALNUT, 2),
  box(-15, -7, 30, 20, c.LEAF),
  paper(-2, 3, -12),
  disc(22, -2, 5, c.GOLD),
  box(-26, -4, 8, 12, c.RED),
];

export const medallion = () => [
  disc(0, 0, 32, c.WINE),
  flat(disc(0, 0, 29, c.GOLD), disc(0, 0, 27.5, c.WINE)),
  times(8, (i) =>
    turned(
      i * 45 + (i < 4 ? i * 45 + 45 : i * 45),
      0,
      0,
      shape(`M0 0l-5-7 5-${i < 4 ? 12 : 19} 5 ${i < 4 ? 12 : 19}z`, i < 4 ? c.CREAM : c.BRASS),
    ),
  ),
  disc(0, 0, 4, c.CREAM),
];

export const suite = (colour: string, carpet: string) => () => [
  rug(carpet, c.CREAM),
  moved(-30, -29, seat(60, colour)),
  mirrored(0, moved(-44, 22, turned(-90, 0, 0, seat(24, colour)))),
  box(-16, 0, 32, 18, c.OAK, 6),
  disc(-6, 9, 3.5, c.WHITE),
  box(3, 5, 8, 8, c.BLUE),
];

export const readingTable = () => [
  rug(c.NAVY, c.BRASS),
  mirrored(0, chair(-24, 0, -90, c.RED)),
  disc(0, 0, 20, c.OAK),
  turned(
    -14,
    0,
    0,
    mirrored(
      0,
      shape("M0-6q-5-3-11-1V8q6-2 11 1z", c.WHITE),
      line("M-8-3h5m-5 3h5m-5 3h5", c.IRON, 0.7),
    ),
  ),
];

export const billiardTable = () => [
  box(-46, -27, 92, 54, c.WALNUT, 6),
  box(-40, -21, 80, 42, "#3c9a63", 2),
  times(6, (i) => disc(((i % 3) - 1) * 39, i < 3 ? -20.5 : 20.5, 3.2, c.INK)),
  [
    [14, 0],
    [19, -3],
    [19, 3],
    [24, -6],
    [24, 0],
    [24, 6],
  ].map(([x = 0, y = 0], i) => disc(x, y, 2.8, i % 2 ? c.GOLD : c.RED)),
  disc(-16, 2, 2.8, c.WHITE),
  rod("M-22 5l-28 14", c.PINE, 1.2),
];

export const diningTable = () => [
  times(3, (i) => [chair(i * 22 - 22, -21, 0, c.WINE), chair(i * 22 - 22, 21, 180, c.WINE)]),
  mirrored(0, chair(-42, 0, -90, c.WINE)),
  box(-40, -18, 80, 36, c.WALNUT, 9),
  box(-38, -4, 76, 8, c.CREAM, 0),
  times(6, (i) => disc((i % 3) * 22 - 22, i < 3 ? -11 : 11, 4.4, c.WHITE)),
  mirrored(0, disc(-14, 0, 2.4, c.GOLD)),
  leaves(0, 0, 6),
];

export const fountain = () => [
  disc(0, 0, 28, c.CREAM),
  disc(0, 0, 23, "#6fbccb"),
  line("M-16 0a16 16 0 0 1 16-16M16 0A16 16 0 0 1 0 16", c.WHITE),
  disc(0, 0, 8, c.CREAM),
  disc(0, 0, 4, c.SKY),
  disc(-12, 11, 4, c.LEAF),
  mirrored(0, leaves(-39, 14, 13)),
];

export const piano = () => [
  flat(oval(0, 0, 48, 32, "#ffffff38")),
  line("M-44 0a44 28 0 1 0 88 0a44 28 0 1 0-88 0", c.OAK, 1.4),
  turned(
    -70,
    0,
    0,
    box(-10, -34, 20, 8, c.WINE, 2),
    shape("M-19-23h38v18c0 10-12 8-14 21-2 17-24 17-24 0z", c.BLACK),
    shape("M-15-11h30v5c0 7-11 6-13.5 21-2 12-16.5 12-16.5 0z", c.BRASS),
    line("M-11-10v30M-6-10v32M-1-10v22M4-10v14M9-10v9", c.WALNUT, 0.6),
    box(-17, -23, 34, 7, c.WHITE, 0),
    times(8, (i) => line(`M${-14 + i * 4} -20v4`, c.INK, 1.6)),
  ),
];

export const worktable = () => [
  mirrored(0, disc(-16, 23, 6.5, c.RED)),
  box(-36, -19, 72, 38, c.PINE, 3),
  box(-29, -11, 24, 18, c.CREAM, 3),
  line("M-25-5l14 5", c.ORANGE, 3.4),
  disc(18, -3, 10, c.WHITE),
  times(3, (i) => turned(i * 120, 18, -3, disc(18, -7, 3.4, i ? c.RED : c.LEAF))),
  rod("M-6 13h20", c.OAK, 2),
];

export const bed = (colour: string) => () => [
  flat(oval(0, 8, 46, 24, "#fdfaf166")),
  box(-24, -32, 48, 64, c.WALNUT, 2),
  box(-22, -28, 44, 58, c.WHITE, 2),
  mirrored(
    0,
    box(-19, -25, 17, 11, c.WHITE, 4),
    box(-41, -32, 14, 14, c.OAK),
    disc(-34, -25, 4, c.GOLD),
  ),
  box(-23, -10, 46, 41, colour, 2),
  line("M-22 8h44M-22 20h44M-8-3v33M8-3v33", c.SHINE),
  box(-23, -10, 46, 7, c.CREAM),
];

export const bath = () => [
  box(-20, 16, 40, 16, c.ORANGE, 4),
  box(-38, -24, 76, 36, c.WHITE, 17),
  box(-33, -19, 66, 26, "#7cc6dc", 13),
  rod("M36-6h-9", c.STEEL, 2),
  times(4, (i) => disc(-24 + i * 4, -6 + (i % 2 ? 5 : -3), 4, c.WHITE)),
  oval(8, -5, 5, 3.6, c.GOLD),
  disc(12, -7, 2.6, c.GOLD),
];

export const foldingTable = () => [
  box(-42, -16, 56, 32, c.CREAM, 2),
  times(3, (i) => [
    box(-37 + i * 16, -9, 13, 18, c.assorted(i * 2), 2),
    line(`M${-33 + i * 16} -9l2.5 4 2.5-4`, c.INK, 0.8),
  ]),
  disc(33, 4, 14, c.PINE),
  disc(33, 4, 10.5, c.WHITE),
  shape("M25 2q5-8 10-1t7 3q-2 8-9 5t-8-7z", c.BLUE),
];

export const stairs = () => [
  times(7, (i) => [
    box(-38 + i * 9, -31, 9, 20, i % 2 ? c.OAK : c.PINE, 0),
    box(-38 + i * 9, 11, 9, 20, i % 2 ? c.OAK : c.PINE, 0),
  ]),
  box(25, -31, 18, 62, c.PINE, 0),
  box(-14, -11, 39, 22, c.BLACK, 0),
  line("M-12-9l35 18M-12 9l35-18", c.GOLD, 2.4),
  rod("M-38-11h63v22h-63", c.WALNUT, 2),
];

export const telescope = () => [
  box(-44, -8, 36, 28, c.STEEL),
  box(-41, -5, 30, 22, c.SKY, 0),
  line("M-26-5v22M-41 6h30", c.WHITE, 1.6),
  rod("M20 2L8-14M20 2l19 5M20 2l-7 20", c.OAK, 2),
  turned(
    -35,
    20,
    2,
    box(0, -1, 10, 6, c.BLACK),
    box(8, -3.5, 30, 11, c.WHITE),
    box(36, -5, 6, 14, c.BRASS),
  ),
];

export const lantern = () => [
  flat(times(8, (i) => turned(i * 45, 0, 0, shape("M0 0l-7-34h14z", "#f7d77499")))),
  disc(0, 0, 20, c.BRASS),
  disc(0, 0, 15, c.GOLD),
  disc(0, 0, 7, c.WHITE),
];

export const boat = () => [
  box(-48, -26, 96, 52, c.BLUE, 3),
  shape("M-34-14h36q26 2 38 14Q28 12 2 14h-36z", c.WHITE),
  shape("M-30-10H2q20 1 30 10Q22 9 2 10h-32z", c.OAK),
  line("M-16-10v20M6-9V9", c.PINE, 5),
];

export const roundTable = (colour: string) => () => [
  rug(colour, c.CREAM),
  times(4, (i) => turned(i * 90 + 45, 0, 0, chair(0, -20, 0, c.CREAM))),
  disc(0, 0, 17, c.OAK),
  leaves(0, 0, 7),
];
