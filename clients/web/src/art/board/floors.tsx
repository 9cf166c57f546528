/** Patterns of light and shade, which are laid over a floor of any colour. */

const DARK = "#00000024";
const LIGHT = "#ffffff26";

/** Each is a tile's size, its filled path and its drawn lines. */
const FLOORS = {
  boards: [
    48,
    "M0 0h30v12H0zM14 24h34v12H14z",
    "M0 .5h48M0 12h48M0 24h48M0 36h48M30 0v12M6 12v12M14 24v12M38 36v12",
  ],
  parquet: [28, "M0 0l14 14v14L0 14z", "M0 0l14 14L28 0M0 14l14 14 14-14M14 0v28M.5 0v28"],
  chequer: [32, "M16 0l16 16-16 16L0 16z", "M16 0l16 16-16 16L0 16z"],
  tiles: [28, "M0 0h14v14H0zM14 14h14v14H14z", "M0 .5h28M0 14h28M.5 0v28M14 0v28"],
  carpet: [18, "M9 6l3 3-3 3-3-3zM0 0h2L0 2zM18 18h-2l2-2zM18 0v2l-2-2zM0 18v-2l2 2z", ""],
  stone: [40, "M0 0h24v20H0z", "M0 .5h40M0 20h40M24 0v20M.5 0v20M10 20v20M32 20v20"],
} as const;

export type Floor = keyof typeof FLOORS;

/** Defines the patterns. `prefix` keeps their ids apart from those of another board on the page. */
export function FloorPatterns({ prefix }: { prefix: string }) {
  return Object.entries(FLOORS).map(([name, [size, fill, lines]]) => (
    <pattern
      key={name}
      id={`${prefix}${name}`}
      width={size}
      height={size}
      patternUnits="userSpaceOnUse"
    >
      <path d={fill} fill={name === "chequer" ? DARK : LIGHT} />
      <path d={lines} fill="none" stroke={DARK} />
    </pattern>
  ));
}
