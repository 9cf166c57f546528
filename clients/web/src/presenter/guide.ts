import type { NotepadSheet } from "../gen/clueless/v1/analysis_pb";
import { eventsOf, type Game } from "./game";
import { ENVELOPE } from "./marks";

export interface Lesson {
  id: string;
  title: string;
  text: string;
  /** A lesson with a button stays until it is pressed. The others follow the game. */
  button?: { label: string; shows?: string };
}

const GOAL: Lesson = {
  id: "goal",
  title: "The mystery",
  text: "A suspect, a weapon and a room are in the envelope. The other cards are dealt, so a card that anyone holds is not the answer.",
  button: { label: "Next" },
};

const AFTER_ASKING: Lesson[] = [
  {
    id: "open",
    title: "A clue",
    text: "Each answer tells you where a card is, or is not. Your notepad keeps track for you.",
    button: { label: "Show me", shows: "notepad" },
  },
  {
    id: "notepad",
    title: "The notepad",
    text: "✓ means has it, and × means does not. The last column is each card's chance of being in the envelope. Choose a card to see why.",
    button: { label: "Next" },
  },
  {
    id: "accusing",
    title: "Accusing",
    text: "When the last column has three ✓, press Accuse on your turn. If you are right, you win. If you are wrong, you are out.",
    button: { label: "Play on", shows: "table" },
  },
];

/** Picks what a newcomer needs to hear now. It only describes the moves that the view lists. */
export function lessonFor(
  game: Game,
  sheet: NotepadSheet | undefined,
  read: readonly string[],
): Lesson | undefined {
  const { legal, position, seat } = game.view;
  const me = position?.seats.find(({ character }) => character === seat);
  if (position?.ending || me?.out) return undefined;
  const asked = eventsOf(game.updates, "suggested").some(({ value }) => value.seat === seat);
  const due = [GOAL, ...(asked && legal ? AFTER_ASKING : [])];
  return due.find(({ id }) => !read.includes(id)) ?? tip(game, sheet, asked);
}

function tip({ view, words }: Game, sheet: NotepadSheet | undefined, asked: boolean): Lesson {
  const { legal, seat } = view;
  const say = (title: string, text: string) => ({ id: title, title, text });
  if (!legal) return say("Watch", "Who passes and who shows a card are clues for you too.");
  if (legal.show.length) {
    return say("Show a card", "You hold a card that was named. Only the asker will see it.");
  }
  if (sheet?.solution && legal.accuse) {
    return say("You have it", `Press Accuse, and name ${words.trio(sheet.solution)}.`);
  }
  if (legal.suggest.length) {
    const how = asked
      ? "Name cards that are not crossed off. The light bulb has the expert's choice."
      : "Name a suspect and a weapon. The next player who holds one, or this room, must show you.";
    return say("Ask", `Press Suggest. ${how}`);
  }
  if (legal.move.length) {
    const how = asked
      ? "Head for a room that is not crossed off, or ask the light bulb."
      : `You are ${words.name(seat)}. You can ask only in a room, so head for one.`;
    return say("Move", `Choose a lit place on the board. ${how}`);
  }
  const known = sheet?.rows.filter(({ holder }) => holder === ENVELOPE).length ?? 0;
  const why = asked ? `You know ${known} of the three cards.` : "A turn has one move.";
  return say("End your turn", `${why} Press End turn, and save Accuse until you are sure.`);
}
