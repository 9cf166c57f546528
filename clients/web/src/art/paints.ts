/** The paint box. Drawings keep these colours in both themes, as a printed game would. */

export const INK = "#2a211c";
export const BLACK = "#33303a";
export const WHITE = "#fdfaf1";
export const CREAM = "#f1e4c3";
export const BRASS = "#d9a83f";
export const GOLD = "#f7d774";
export const STEEL = "#c3ccd2";
export const IRON = "#76828c";
export const PINE = "#d3a468";
export const OAK = "#a56a3a";
export const WALNUT = "#6b3f26";
export const RED = "#c2412f";
export const WINE = "#862b35";
export const PINK = "#efa3b0";
export const ORANGE = "#e58a3a";
export const LEAF = "#6aa552";
export const GREEN = "#2f7550";
export const TEAL = "#3a9a9a";
export const SKY = "#aedae6";
export const BLUE = "#3f70ad";
export const NAVY = "#223a57";
export const PLUM = "#77498a";
export const SHADE = "#0000002e";
export const SHINE = "#ffffff73";

const BOOKS = [RED, NAVY, BRASS, GREEN, CREAM, PLUM, TEAL];

/** One of a run of assorted colours, for books, bottles and the like. */
export const assorted = (index: number) => BOOKS[index % BOOKS.length] ?? RED;
