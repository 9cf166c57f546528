/** The colours of suspects, which come from the edition and so need checking. */

import type { Edition } from "../gen/clueless/v1/edition_pb";

/** The colour of a suspect. Those without one get hues that are far apart. */
export function colourOf(edition: Edition, id: string): string {
  const index = edition.cards.findIndex((card) => card.id === id);
  const colour = edition.cards[index]?.colour ?? "";
  return /^#[0-9a-f]{6}$/i.test(colour) ? colour : (SPARE[index % SPARE.length] ?? "#8a8a8a");
}

const SPARE = [
  "#e2574c",
  "#4a9be8",
  "#e6b422",
  "#4cb06a",
  "#b57ede",
  "#f08a3c",
  "#f291c0",
  "#3cc4bd",
  "#e8e6e3",
  "#8a5a3a",
  "#34488f",
  "#a9c23f",
];

/** Black or white, whichever contrasts more with a colour, by WCAG's measure of luminance. */
export function inkOn(colour: string): string {
  const linear = (at: number) => {
    const value = Number.parseInt(colour.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  const luminance = 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5);
  return luminance > 0.179 ? "#000000" : "#ffffff";
}
