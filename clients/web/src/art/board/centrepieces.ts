/** What stands in the middle of a room, seen from above. Each is drawn around (0, 0), within 100 by 68. */

import * as c from "../paints";
import { box, disc, flat, line, mirrored, moved, oval, rod, shape, times, turned } from "../shapes";
import { leaves, seat } from "./fittings";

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
  shape("M-14-33h28l19 19v28l-19 19h-28l-19-19v-28z", c.NAVY),
  line("M-12-29h24l17 17v24l-17 17h-24l-17-17v-24z", c.GOLD, 1.4),
  times(4, (i) => turned(i * 90 + 45, 0, 0, shape("M0 0l-5-7 5-12 5 12z", c.CREAM))),
  times(4, (i) => turned(i * 90, 0, 0, shape("M0 0l-5-7 5-19 5 19z", c.BRASS))),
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
  times(8, (i) => [
    box(-47 + i * 9, -33, 9, 24, c.CREAM, 0),
    box(-47 + i * 9, 9, 9, 24, c.PINE, 0),
    box(-47 + i * 9, 9, 9, 24, `#2a211c${8 - i}0`, 0),
  ]),
  box(25, -33, 23, 66, c.PINE, 0),
  line("M-42-21h78v42h-78", "#862b35aa", 11),
  rod("M-47-8h71V8h-71", c.WALNUT, 2),
  disc(-47, -8, 3, c.BRASS),
  disc(-47, 8, 3, c.BRASS),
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

export const casks = () =>
  times(3, (i) =>
    moved(
      i * 28 - 28,
      0,
      shape("M-9-20H9q8 20 0 40H-9q-8-20 0-40z", c.OAK),
      line("M-3-20q-3 20 0 40M3-20q3 20 0 40", c.WALNUT),
      line("M-11-11h22M-11 11h22", c.BLACK, 2.4),
    ),
  );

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
