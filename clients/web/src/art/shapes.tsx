/** The shapes that every drawing is made of. They take their ink outline from `Inked`. */

import type { ComponentChildren } from "preact";
import { INK } from "./paints";

export type Drawing = ComponentChildren;

export function Inked({ children, width = 1.1 }: { children: Drawing; width?: number }) {
  return (
    <g stroke={INK} stroke-width={width} stroke-linejoin="round" stroke-linecap="round">
      {children}
    </g>
  );
}

export const shape = (d: string, fill: string) => <path d={d} fill={fill} />;

export const box = (x: number, y: number, w: number, h: number, fill: string, radius = 1) => (
  <rect x={x} y={y} width={w} height={h} rx={radius} fill={fill} />
);

export const oval = (x: number, y: number, rx: number, ry: number, fill: string) => (
  <ellipse cx={x} cy={y} rx={rx} ry={ry} fill={fill} />
);

export const disc = (x: number, y: number, r: number, fill: string) => oval(x, y, r, r, fill);

export const line = (d: string, colour = INK, width = 1.1) => (
  <path d={d} fill="none" stroke={colour} stroke-width={width} />
);

/** A thick line with an ink outline, such as a rope or a rail. */
export const rod = (d: string, colour: string, width: number) => [
  line(d, INK, width + 2.2),
  line(d, colour, width),
];

/** Parts that have no outline. */
export const flat = (...parts: Drawing[]) => <g stroke="none">{parts}</g>;

export const moved = (x: number, y: number, ...parts: Drawing[]) => (
  <g transform={`translate(${x} ${y})`}>{parts}</g>
);

export const scaled = (x: number, y: number, scale: number, ...parts: Drawing[]) => (
  <g transform={`translate(${x} ${y}) scale(${scale})`}>{parts}</g>
);

export const turned = (degrees: number, x: number, y: number, ...parts: Drawing[]) => (
  <g transform={`rotate(${degrees} ${x} ${y})`}>{parts}</g>
);

/** Parts and their reflection in the upright line at `x`. */
export const mirrored = (x: number, ...parts: Drawing[]) => [
  parts,
  <g key="reflection" transform={`matrix(-1 0 0 1 ${2 * x} 0)`}>
    {parts}
  </g>,
];

export const times = (count: number, draw: (index: number) => Drawing) =>
  Array.from({ length: count }, (_, index) => draw(index));
