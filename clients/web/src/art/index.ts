/** The game's art, all drawn from an edition's data. It shows what it is given and holds no rules. */

import "./pieces/pieces.css";
import "./board/board.css";

export { Board, type BoardProps } from "./board/board";
export { CardBack, CardFace, CardIcon, type CardSize } from "./pieces/card";
export { Dice } from "./pieces/dice";
export { Envelope } from "./pieces/envelope";
export { Logo } from "./pieces/logo";
export { Token } from "./pieces/token";
