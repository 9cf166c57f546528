/** Furniture that stands against a wall, seen from above. */

import * as c from "../paints";
import {
  box,
  type Drawing,
  disc,
  flat,
  line,
  oval,
  rod,
  scaled,
  shape,
  times,
  turned,
} from "../shapes";

/** A fitting is drawn with the wall along its top, from (0, 0). */
export interface Fitting {
  width: number;
  draw: () => Drawing;
}

export const FITTING_DEPTH = 20;

const fitting = (width: number, draw: () => Drawing): Fitting => ({ width, draw });

export const leaves = (x: number, y: number, size: number) =>
  scaled(
    x,
    y,
    size / 10,
    times(8, (i) =>
      turned(i * 135, 0, 0, shape("M0 0q-5-6 0-11 5 5 0 11z", i < 4 ? c.GREEN : c.LEAF)),
    ),
  );

export const seat = (width: number, colour: string) => [
  box(0, 0, width, 19, colour, 4),
  box(5, 6, width - 10, 14, colour, 2),
  flat(box(6, 7, width - 12, 12, "#ffffff33", 2)),
  times(Math.round(width / 20) - 1, (i) =>
    line(`M${5 + ((i + 1) * (width - 10)) / Math.round(width / 20)} 6v14`),
  ),
];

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
