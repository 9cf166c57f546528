/** Weapons and misdeeds, on a canvas of 64 by 64. */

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

const slanted = (...parts: Drawing[]) => turned(42, 32, 32, parts);

const ROPE =
  "M22 56c4-6 9-8 10-14M15 27a17 15 0 1 0 34 0a17 15 0 1 0-34 0M20 29a13 11 0 1 0 26 0a13 11 0 1 0-26 0M33 42q4 10 14 11";

export const WEAPONS: Record<string, () => Drawing> = {
  "knife dagger blade sword": () =>
    slanted(
      shape("M32 0q7 12 5.5 39h-11Q25 12 32 0z", c.STEEL),
      flat(shape("M32 2q-6 12-5 37h5z", c.SHINE)),
      line("M32 8v31", c.IRON, 0.8),
      box(28.5, 42, 7, 16, c.WINE, 2),
      line("M29 47l6-2M29 51l6-2M29 55l6-2", c.GOLD, 0.9),
      shape("M20 37q12 3 24 0l1 4q-13 4-26 0z", c.BRASS),
      disc(32, 59.5, 3.6, c.BRASS),
    ),
  "candlestick candle": () => [
    flat(disc(32, 10, 9, "#f7d77466")),
    shape("M32 3c6 7 4 11 0 11s-6-4 0-11z", c.ORANGE),
    box(28, 15, 8, 16, c.WHITE),
    line("M32 15v-3M34 15v6", c.INK, 0.8),
    shape(
      "M29 33c3 4-3 6-2 9s4 4 2 8c-2 4-9 3-10 8h26c-1-5-8-4-10-8-2-4 1-5 2-8s-5-5-2-9z",
      c.BRASS,
    ),
    shape("M22 30h20q-2 5-10 5t-10-5z", c.BRASS),
    box(17, 57, 30, 3.5, c.BRASS, 1.5),
    line("M30 40v3M25 55l3-1", c.WHITE),
  ],
  "revolver pistol gun": () =>
    turned(
      -14,
      32,
      32,
      rod("M24 34c-1 11 12 11 11 0", c.IRON, 1),
      line("M29 34q-1 3 1 5", c.INK, 1.6),
      shape("M54 22l3-3v3zM19 24l-5-5 3-1 6 4z", c.BLACK),
      box(36, 22, 23, 5.5, c.STEEL),
      box(36, 27.5, 14, 2.5, c.IRON),
      shape("M21 21h18v11l-3 3H22l-8-4z", c.IRON),
      shape("M14 30l9 4c-4 5-4 10-3 16H8c-1-8 1-15 6-20z", c.OAK),
      box(24, 22.5, 12, 10, c.STEEL, 2),
      line("M27 26h9M27 29h9"),
      disc(15, 40, 1.3, c.GOLD),
    ),
  "rope cord noose": () => [
    rod(ROPE, c.PINE, 4),
    line(
      "M13.5 26l3 2M17 17l3 2M26 11l1 4M36 11l-1 4M45 16l-2 3M50.5 25l-3 2M47 36l-3-1M19 36l3-2M24 21l2 2M34 16.5l-1 3M42 22l-1 3M24 51l3 1M41 49l-1 3",
      c.WALNUT,
      0.9,
    ),
    times(3, (i) => box(26.5 + i * 4, 36, 4, 11, c.PINE, 2)),
  ],
  "pipe tube": () =>
    slanted(
      rod("M28 58V17q0-7 7-7h4", c.IRON, 8),
      line("M26 54V18q0-10 10-10", c.STEEL, 1.4),
      box(21.5, 55, 13, 8, c.STEEL),
      box(21.5, 20, 13, 5, c.STEEL),
      box(38, 3.5, 7, 13, c.STEEL),
      line("M22 58h12M22 60.5h12M30 38l2 2-2 3", c.INK, 0.7),
    ),
  "wrench spanner": () =>
    slanted(
      shape(
        "M27.5 2v11l4.5 3 4.5-3V2c10 4 10 17 0 22v24c7 5 4 15-4.5 15s-11.5-10-4.5-15V24c-10-5-10-18 0-22z",
        c.STEEL,
      ),
      box(30.5, 26, 3, 19, c.IRON, 1.5),
      shape("M32 51l3.5 2v4L32 59l-3.5-2v-4z", c.CREAM),
      line("M24 8q-3 6 2 11", c.WHITE, 1.4),
    ),
  "comic book magazine": () =>
    turned(
      -8,
      32,
      32,
      shape("M14 8h26l11 11v37H14z", c.BLUE),
      shape("M14 8h26l3 3v8H14z", c.RED),
      shape("M32 22l3 8 9-4-4 9 8 4-9 3 2 9-8-5-6 7-1-9-9-1 7-6-5-8 10 1z", c.GOLD),
      shape("M34 30l-6 8h4l-2 7 7-9h-4z", c.RED),
      line("M18 13.5h17", c.WHITE, 2.4),
      shape("M40 8v11h11z", c.WHITE),
    ),
  "shelbot robot": () => [
    rod("M25 50V36l3-4", c.IRON, 2.4),
    line("M28 31q-6-4-2-9", c.RED, 1.4),
    line("M28 31q6 1 6-5", c.BLUE, 1.4),
    turned(
      22,
      40,
      17,
      box(28, 8, 25, 19, c.BLACK, 3),
      box(31, 11, 19, 13, c.SKY),
      line("M34 14l4 4m0-4l-4 4M43 14l4 4m0-4l-4 4M37 21h7"),
    ),
    shape("M13 53l3-8h18l3 8z", c.STEEL),
    disc(17, 54, 4, c.BLACK),
    oval(47, 55, 6, 2.6, c.BLACK),
    shape("M44 40l3-2 3 2v4l-3 2-3-2z", c.BRASS),
    line("M18 26l-4-1M20 20l-3-3M18 32l-3 2", c.ORANGE, 1.6),
  ],
  "equation whiteboard": () => [
    rod("M20 44l-4 14M44 44l4 14", c.IRON, 1.6),
    box(8, 11, 48, 34, c.STEEL, 2),
    box(11, 14, 42, 28, c.WHITE),
    line(
      "M20 18h-6l4 4-4 4h6M23 21h4m-4 3h4M30 19l4 6m0-6l-4 6M14 35l2-1 2 4 2-7h7M23 34l3 4",
      c.BLUE,
      1.2,
    ),
    line("M30 36l11-17-4 18 9-16", "#c3ccd299", 5),
    turned(-25, 46, 32, box(39, 28, 15, 7, c.RED), box(39, 35, 15, 2.5, c.BLACK, 0)),
  ],
  "drive disk computer": () =>
    turned(
      8,
      32,
      32,
      box(14, 8, 36, 48, c.IRON, 3),
      disc(32, 26, 14.5, c.STEEL),
      flat(shape("M32 26l-11-8 6-4.5zM32 26l11 8-6 4.5z", c.WHITE)),
      disc(32, 26, 3.5, c.IRON),
      shape("M18 46l13-12-7 17z", c.BRASS),
      disc(21, 48.5, 3.5, c.BLACK),
      disc(45, 47, 8, c.RED),
      line("M42 44l6 6m0-6l-6 6", c.WHITE, 2),
    ),
  "cushion pillow": () => [
    shape("M10 12q22 6 44 0-5 20 0 40-22-6-44 0 5-20 0-40z", c.RED),
    line("M15 17l6 5M49 17l-6 5M15 47l6-5M49 47l-6-5", c.WINE),
    line("M20 19q12 2 22 0", c.SHINE, 1.4),
    shape("M28 27c2-6 8-2 9 1 7-3 10 3 5 7 4 6-3 9-7 5-4 6-11 2-8-3-7-2-5-9 1-10z", c.LEAF),
    disc(21, 36, 1.6, c.LEAF),
    disc(44, 25, 1.3, c.LEAF),
  ],
  "toothbrush brush": () => [
    slanted(
      box(22, 5, 9, 16, c.WHITE),
      line("M22 9h8M22 13h8M22 17h8", c.IRON, 0.8),
      shape("M30 5q3-4 5 0v23q3 8 2 31-4 6-8 0-1-23 2-31l-1-7z", c.TEAL),
      line("M33 39v15", c.WHITE, 1.8),
      shape("M22 4c-7 0-3 6-5 8s0 10 5 9c4-1 1-5 3-8s1-9-3-9z", c.LEAF),
    ),
    line("M24 20q-4-3-1-6t-1-6M17 26q-4-3-1-6t-1-6", c.GREEN, 1.4),
  ],
  "bucket pail": () => [
    line("M16 26c0-26 32-26 32 0", c.INK, 1.8),
    shape("M15 26l5 27q12 5 24 0l5-27z", c.STEEL),
    oval(32, 26, 17, 5, c.BLUE),
    line("M17 37q15 6 30 0M19 47q13 5 26 0", c.IRON),
  ],
  "oar paddle": () =>
    slanted(
      rod("M32 30v32", c.PINE, 3),
      shape("M26 2h12q2 20-4 29h-4q-6-9-4-29z", c.PINE),
      box(25.7, 8, 12.6, 4, c.RED, 0),
    ),
  "blanket towel": () => [
    shape("M12 14h40v32q-10 5-20 0t-20 0z", c.BLUE),
    line("M20 15v28M44 15v32M13 23h38M13 35h38", c.SKY, 1.6),
    mirrored(32, shape("M21 50c5 7-5 7 0 0z", c.SKY)),
  ],
  "poison bottle potion": () => [
    box(28, 7, 8, 7, c.OAK),
    shape("M27 13h10v11c17 7 13 32-5 32s-22-25-5-32z", c.SKY),
    shape("M17 37h30c2 25-32 25-30 0z", c.LEAF),
    line("M27 41l10 9m0-9l-10 9", c.WHITE, 2.2),
  ],
};

/** A parcel of evidence, for a weapon that has no picture. Its ribbon differs from its neighbours'. */
export const evidence = (index: number): Drawing => [
  shape("M11 22l21-9 21 9v24l-21 10-21-10z", c.PINE),
  shape("M32 31l21-9v24l-21 10z", c.OAK),
  line("M11 22l21 9"),
  rod("M21 50V27l21-9M43 50V27l-21-9", c.assorted(index), 2),
  turned(
    -15,
    44,
    42,
    shape("M44 30l7 6v17H37V36z", c.WHITE),
    line("M41 41c0-5 7-4 6 0l-3 3v2m0 3v.2", c.WINE, 1.6),
  ),
];
