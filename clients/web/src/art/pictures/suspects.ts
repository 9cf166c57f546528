/** Suspects, on a canvas of 64 by 64. Figures have no faces, and borrowed characters get emblems. */

import * as c from "../paints";
import {
  box,
  type Drawing,
  disc,
  flat,
  line,
  mirrored,
  oval,
  rod,
  shape,
  times,
  turned,
} from "../shapes";

type Portrait = (colour: string) => Drawing;

const FAIR = "#f2cfae";
const TAN = "#d9a273";
const BROWN = "#a56f49";

const coat = (colour: string) => shape("M8 66c0-13 5-17 18-20h12c13 3 18 7 18 20z", colour);
const head = (skin: string) => [
  shape("M27.5 37v10l4.5 5 4.5-5V37z", skin),
  shape("M22 26c0-15 20-15 20 0 0 9-4 15-10 15s-10-6-10-15z", skin),
  flat(shape("M37 17c7 5 6 22-5 24 6-5 8-14 5-24z", "#0000001a")),
];
const lapels = () => [
  shape("M26 45l6 3 6-3-2 21h-8z", c.WHITE),
  mirrored(32, shape("M26 45l-6 5 4 3-2 3 9 10z", c.SHADE)),
];
const tie = (colour: string) => shape("M30 48h4l-1 3 2 9-3 5-3-5 2-9z", colour);
const bow = (colour: string) => [
  mirrored(32, shape("M32 49l-6-3v7z", colour)),
  disc(32, 49, 1.5, colour),
];
const pearls = () => times(7, (i) => disc(24.5 + i * 2.5, 53 - (i - 3) ** 2 * 0.6, 1.4, c.WHITE));
const lips = () => flat(shape("M28.5 35q2-2 3.5-.8 1.5-1.2 3.5.8-3.5 3.5-7 0z", c.RED));

export const SUSPECTS: Record<string, Portrait> = {
  scarlet: (colour) => [
    shape("M18 27c-2-23 30-23 28 0 0 6 4 9 1 14-6 4-24 4-30 0-3-5 1-8 1-14z", c.BLACK),
    coat(FAIR),
    shape("M8 66c0-7 1-11 4-14 8 0 15 3 20 8 5-5 12-8 20-8 3 3 4 7 4 14z", colour),
    head(FAIR),
    shape("M21 30c-3-22 24-22 22-2-3-2-6-5-7-9-3 6-9 9-15 11z", c.BLACK),
    lips(),
    pearls(),
    disc(43, 18, 4.5, colour),
    line("M43 18q2-1 0-2.2t-2.4 2 3 2.6", c.INK, 0.7),
  ],
  mustard: (colour) => [
    coat(colour),
    head(TAN),
    mirrored(32, shape("M26 44l6 5-5 4-4-6z", c.RED), shape("M11 53l9-6 2 3-9 6z", c.GOLD)),
    times(2, (i) => disc(32, 55 + i * 5, 1.2, c.GOLD)),
    box(39, 54, 5, 4, c.BLUE, 0),
    disc(41.5, 60, 2.2, c.GOLD),
    mirrored(32, shape("M32 32c-4-3-6 3-12-1 1 7 9 6 12 3z", c.WHITE)),
    shape("M20 20c0-18 24-18 24 0l6 5q-18-4-36 0z", c.CREAM),
    shape("M20.3 17q11.7-3 23.4 0l.3 3q-12-3-24 0z", colour),
    disc(36.5, 27.5, 3, c.SHINE),
    line("M39.5 28q5 8 2 17", c.INK, 0.6),
  ],
  white: (colour) => [
    disc(32, 10, 6, c.STEEL),
    oval(32, 24, 13, 12, c.STEEL),
    coat(c.BLACK),
    shape("M19 48l4-1 3 10h12l3-10 4 1-3 18H22z", colour),
    head(FAIR),
    mirrored(
      32,
      shape("M32 17c-2 6-6 8-11 10-2-9 4-14 11-14z", c.STEEL),
      shape("M27 44l5 5c-3 6-10 2-5-5z", c.WHITE),
    ),
    shape("M20 19q-3-5 2-6 0-5 6-4 4-4 8 0 6-1 6 4 5 1 2 6-12-8-24 0z", c.WHITE),
    oval(32, 50, 2, 2.5, c.BRASS),
    lips(),
  ],
  green: (colour) => [
    coat(colour),
    head(BROWN),
    lapels(),
    tie(c.GREEN),
    shape("M43 57l2-4 2 2 2-1v3z", c.WHITE),
    shape("M26 34q6-5 12 0-6-1-12 0z", c.BLACK),
    shape("M21 21c-1-19 23-19 22 0z", c.GREEN),
    box(21, 17, 22, 4, c.BLACK, 0),
    shape("M15 19q17 5 34 0c1 8-35 8-34 0z", c.GREEN),
  ],
  peacock: (colour) => [
    oval(32, 28, 13.5, 10, c.OAK),
    coat(colour),
    head(TAN),
    mirrored(32, shape("M26 45c-9-2-15 4-12 9 1 5 6 4 8 8 3 4 8 3 10 4-5-6-8-12-6-21z", c.CREAM)),
    pearls(),
    lips(),
    times(3, (i) =>
      turned(i * 28 - 2, 38, 20, oval(38, 10, 3.5, 8, c.TEAL), oval(38, 7, 1.8, 2.5, c.GOLD)),
    ),
    turned(
      -12,
      32,
      22,
      oval(32, 22, 19, 4, colour),
      shape("M22 21c0-13 20-13 20 0q-10 3-20 0z", c.BLUE),
    ),
    disc(38, 18, 2.2, c.GOLD),
  ],
  plum: (colour) => [
    mirrored(32, shape("M25 16l-7-2 1 4-5 2 4 3-3 4 5 1 2 4z", c.WHITE)),
    coat(colour),
    head(FAIR),
    lapels(),
    bow(c.BRASS),
    shape("M22 22c-3-9 4-14 11-12l5-3v4c5 1 6 6 4 11-5-7-13-7-20 0z", c.WHITE),
    mirrored(32, disc(27, 27, 3.8, c.SKY)),
    line("M31 26.5h2"),
    shape("M28 37q4-3 8 0l-4 8z", c.WHITE),
  ],
  leonard: () => [
    times(3, (i) =>
      turned(i * 60, 32, 23, rod("M17 23a15 5.5 0 1 0 30 0a15 5.5 0 1 0-30 0", c.WHITE, 1)),
    ),
    disc(32, 23, 3, c.RED),
    mirrored(
      32,
      shape("M15 43h14v8q0 3-3 3h-8q-3 0-3-3z", c.SKY),
      line("M32 45l-3 1v-3H12h3v8q0 3 3 3h8q3 0 3-3v-5", c.INK, 2.6),
      line("M19 50l4-4", c.WHITE),
    ),
  ],
  penny: () => [
    oval(32, 48, 23, 6, c.WHITE),
    shape("M14 35l36-4v14l-36 5z", "#fbe9b0"),
    shape("M14 46l36-5v4l-36 5z", c.OAK),
    shape("M14 35l25-13q9 2 11 9v3q-3 6-6 1-5 0-8 1-2 7-5 1l-17 1z", c.RED),
    shape("M32 27q-2-4 3-5 3-5 6 0 5 1 3 5-6 2-12 0z", c.WHITE),
    disc(38, 17, 3, c.WINE),
    line("M38 14q1-4 4-5"),
    shape("M19 11l2 5 5 .4-4 3.4 1.3 5-4.3-2.8-4.3 2.8 1.3-5-4-3.4 5-.4z", c.GOLD),
  ],
  howard: () =>
    turned(
      35,
      32,
      32,
      shape("M26 45q-1 9 6 16 7-7 6-16z", c.ORANGE),
      flat(shape("M29 45q0 6 3 10 3-4 3-10z", c.GOLD)),
      mirrored(32, shape("M24 30q-9 7-8 19l10-7z", c.NAVY)),
      shape("M32 5c11 10 11 26 7 40H25c-4-14-4-30 7-40z", c.WHITE),
      shape("M32 5q5 5 6.5 11h-13q1.5-6 6.5-11z", c.NAVY),
      disc(32, 25, 4.5, c.BRASS),
      disc(32, 25, 2.7, c.SKY),
      rod("M32 37v11", c.NAVY, 1),
    ),
  raj: () => [
    rod("M32 35L21 55M32 35l11 20M32 35v22", c.OAK, 1.8),
    turned(
      -28,
      32,
      30,
      box(9, 27.5, 9, 5, c.BLACK),
      box(16, 25.5, 14, 9, c.BRASS),
      box(27, 24, 22, 12, c.WHITE),
      box(47, 22.5, 5, 15, c.BRASS),
    ),
    disc(32, 36, 3, c.BRASS),
    shape("M20 10l1.5 4.5L26 16l-4.5 1.5L20 22l-1.5-4.5L14 16l4.5-1.5z", c.GOLD),
    disc(32, 11, 1.5, c.WHITE),
  ],
  bernadette: () => [
    rod("M35 22c15 4 15 24 1 28", c.WHITE, 4),
    turned(
      22,
      30,
      24,
      box(27, 8, 6, 6, c.BLACK),
      box(25, 13, 10, 18, c.WHITE),
      box(27.5, 31, 5, 5, c.IRON),
    ),
    box(16, 41, 22, 3, c.BLACK),
    flat(box(20, 39, 10, 1.5, c.TEAL)),
    shape("M17 55q0-6 6-6h18q6 0 6 6z", c.NAVY),
    disc(43, 30, 3.5, c.IRON),
  ],
  amy: () => [
    mirrored(
      32,
      shape("M32 26c-4-5-11-3-12 2-6 1-8 7-6 11-3 6 1 11 6 11 3 6 10 5 12 1z", c.PINK),
      line("M20 28q0 4 4 5M14 39q4-3 7 0M20 50q-1-4 3-6M32 34q-5 0-5 5M32 45l-4 1", c.WINE),
    ),
    shape("M21 23l-3-10 8 4 6-10 6 10 8-4-3 10q-11-3-22 0z", c.GOLD),
    disc(32, 16.5, 1.8, c.RED),
  ],
};

const HATS: Portrait[] = [
  (colour) => [
    shape("M22 21l2-12q8 3 16 0l2 12z", c.IRON),
    box(22, 17, 20, 4, colour, 0),
    shape("M13 23q19-6 38 0-19 5-38 0z", c.IRON),
  ],
  (colour) => [
    shape("M20 26c-3-23 27-23 24 0l3 3q-15-7-30 0z", colour),
    line("M20 22q12-5 24 0", c.INK, 2.4),
  ],
  (colour) => [
    shape("M22 21L21 5h22l-1 16z", c.BLACK),
    box(22, 16, 20, 4, colour, 0),
    oval(32, 22, 16, 2.5, c.BLACK),
  ],
  (colour) => [
    shape("M21 21c-12-12 34-16 22 0z", colour),
    shape("M21 20h22l2 5q-13 3-26 0z", c.BLACK),
    disc(32, 16, 2, c.GOLD),
  ],
];

/** A nameless figure, for a suspect that has no portrait. Neighbours in a list differ in dress. */
export const stranger = (colour: string, index: number): Drawing => [
  coat(colour),
  head(c.STEEL),
  line("M29.5 29c0-3.5 5-3.5 5-.5 0 2.2-2.5 2.2-2.5 4.5m0 3v.1", c.INK, 1.5),
  lapels(),
  index % 2 ? bow(c.BLACK) : tie(c.BLACK),
  HATS[index % HATS.length]?.(colour),
];
