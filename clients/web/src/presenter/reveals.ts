import type { Event } from "../gen/clueless/v1/event_pb";
import type { Update } from "../gen/clueless/v1/view_pb";
import { capital, indefinite } from "./text";
import { cardsOf, type Wording } from "./wording";

/** Something that the viewer must not miss. It stays on the screen until they have seen it. */
export interface Reveal {
  atMs: number;
  title: string;
  text: string;
  cards: string[];
}

/** Time marks what was seen, because a restored game uses its update numbers again. */
export function revealsAfter(seenMs: number, updates: readonly Update[], words: Wording): Reveal[] {
  return updates
    .filter((update) => update.atMs > seenMs)
    .flatMap(({ atMs, events }) =>
      events.flatMap((event, index) => {
        const reveal = revealIn(event, events[index - 1], words);
        return reveal ? [{ atMs: Number(atMs), text: "", cards: [], ...reveal }] : [];
      }),
    );
}

function revealIn(
  { kind }: Event,
  before: Event | undefined,
  words: Wording,
): (Partial<Reveal> & { title: string }) | undefined {
  if (typeof kind.value !== "object" || !("seat" in kind.value)) return undefined;
  if (kind.value.seat !== words.seat) return undefined;
  switch (kind.case) {
    case "seen": {
      const { card, holder, position } = kind.value;
      if (!holder) return { title: `Face-down card ${position}`, cards: [card] };
      const verb = before?.kind.case === "showed" ? "shows you" : "holds";
      return { title: `${words.name(holder)} ${verb} ${words.the(card)}`, cards: [card] };
    }
    case "unanswered":
      return {
        title: "Nobody could answer",
        text: "No other player holds any of these cards.",
        cards: cardsOf(kind.value.cards),
      };
    case "named": {
      const { card, holder } = kind.value;
      const who = holder ? capital(words.who(holder)) : "Nobody";
      return { title: `${who} showed ${words.the(card)}`, cards: [card] };
    }
    case "drew":
      return { title: `You drew ${indefinite(words.deckCard)}`, text: kind.value.card?.text ?? "" };
    case "accusedWrongly":
      return {
        title: "That is not the answer",
        text: "You are out, but you still show your cards when asked.",
        cards: cardsOf(kind.value.cards),
      };
    default:
      return undefined;
  }
}
