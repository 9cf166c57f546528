import { type Dealt, type Event, type Moved, type Seen, Way } from "../gen/clueless/v1/event_pb";
import { type Ending, Outcome } from "../gen/clueless/v1/position_pb";
import { noticeSentence } from "./notices";
import { capital, counted, indefinite, listed } from "./text";
import type { Wording } from "./wording";

export type Tone = "turn" | "play" | "secret" | "important" | "table";

export interface Line {
  text: string;
  tone: Tone;
  /** The seat or token that the line is mainly about, or empty. */
  about: string;
}

/** Puts one update's events into sentences. A public event and its private part make one. */
export function narrate(events: readonly Event[], words: Wording): Line[] {
  return events.flatMap((event, index) => {
    const next = events[index + 1]?.kind;
    const line = lineFor(event, next?.case === "seen" ? next.value : undefined, words);
    return line?.text ? [line] : [];
  });
}

export function result({ outcome, winner }: Ending, words: Wording): string {
  const wins = winner === words.seat ? "You win!" : `${words.whoInFull(winner)} wins!`;
  const results: Record<Outcome, string> = {
    [Outcome.UNSPECIFIED]: "The game is over.",
    [Outcome.SOLVED]: wins,
    [Outcome.LAST_SEAT]: `Everyone else is out. ${wins}`,
    [Outcome.ALL_OUT]: "Everyone is out, so nobody wins.",
    [Outcome.TURN_LIMIT]: "The last turn allowed has been played, so nobody wins.",
    [Outcome.CALLED_OFF]: "The game was called off.",
  };
  return results[outcome] ?? results[Outcome.UNSPECIFIED];
}

function lineFor({ kind }: Event, seen: Seen | undefined, words: Wording): Line | undefined {
  const line = (about: string, text: string, tone: Tone = seen ? "secret" : "play"): Line => ({
    text: capital(text),
    tone,
    about,
  });
  const did = (seat: string, rest: string, tone?: Tone) =>
    line(seat, `${words.who(seat)} ${rest}`, tone);
  const found = seen ? `: ${words.the(seen.card)}.` : ".";

  switch (kind.case) {
    case "dealt":
      return line("", dealt(kind.value, words), "important");
    case "hand": {
      const { seat, cards } = kind.value;
      const names = listed(cards.map((card) => words.name(card)));
      return line(seat, `${words.whose(seat)} cards: ${names}.`, "secret");
    }
    case "rolled": {
      const { seat, dice, forFirstTurn } = kind.value;
      const total = dice.reduce((pips, die) => pips + die, 0);
      const purpose = forFirstTurn ? " for the first turn" : "";
      const sum = dice.length > 1 ? ` (${dice.join(" + ")})` : "";
      return did(seat, `rolled ${total}${sum}${purpose}.`);
    }
    case "turnBegan": {
      const { seat, number } = kind.value;
      const who = seat === words.seat ? "your turn" : words.whoInFull(seat);
      return line(seat, `Turn ${number}: ${who}`, "turn");
    }
    case "moved":
      return line(kind.value.token, moved(kind.value, words));
    case "suggested": {
      const { seat, cards } = kind.value;
      return line(seat, `${words.whose(seat)} ${words.suggestion}: ${words.asking(cards)}`);
    }
    case "passed":
      return did(kind.value, "had none of those cards.");
    case "showed":
      return did(kind.value.seat, `showed ${words.who(kind.value.to)} a card${found}`);
    case "unanswered": {
      const { seat } = kind.value;
      const text = `Nobody could answer ${words.whose(seat)} ${words.suggestion}.`;
      return line(seat, text, "important");
    }
    case "accusedWrongly": {
      const { seat, cards } = kind.value;
      const out = seat === words.seat ? "you are" : `${words.name(seat)} is`;
      return did(seat, `accused ${words.trio(cards)}. That is wrong, so ${out} out.`, "important");
    }
    case "accusedRightly": {
      const { seat, cards } = kind.value;
      return did(seat, `accused ${words.trio(cards)}. That is right.`, "important");
    }
    case "resigned":
      return did(kind.value, "resigned.", "important");
    case "timedOut":
      return line(kind.value, `${words.whose(kind.value)} time ran out.`, "important");
    case "powerUsed": {
      const power = words.power(kind.value);
      const about = power ? `, ${power.name}: ${power.text}` : ".";
      return did(kind.value, `used a power${about}`, "important");
    }
    case "drew":
      return did(kind.value.seat, `drew ${indefinite(words.deckCard)}: ${kind.value.card?.text}`);
    case "looked":
      return did(kind.value.seat, `looked at face-down card ${kind.value.position}${found}`);
    case "peeked": {
      const { seat, showing } = kind.value;
      const which = `${words.who(showing?.seat ?? "")} showed ${words.who(showing?.to ?? "")}`;
      return did(seat, `peeked at the card that ${which}${found}`);
    }
    case "named": {
      const { seat, card, holder } = kind.value;
      const answer = holder ? `${words.who(holder)} showed it to everyone` : "no hand holds it";
      return did(seat, `named ${words.the(card)}. ${capital(answer)}.`);
    }
    case "ended": {
      const envelope = `The envelope held ${words.trio(kind.value.envelope)}.`;
      return line(kind.value.winner, `${result(kind.value, words)} ${envelope}`, "important");
    }
    case "notice":
      return { text: noticeSentence(kind.value, words), tone: "table", about: "" };
    default:
      kind.case satisfies "seen" | "unsealed" | "chat" | undefined;
      return undefined;
  }
}

function dealt({ faceUp, faceDown }: Dealt, words: Wording): string {
  const up = faceUp.length ? ` Face up: ${listed(faceUp.map((card) => words.name(card)))}.` : "";
  return `The cards are dealt.${up}${faceDown ? ` Face down: ${counted(faceDown, "card")}.` : ""}`;
}

function moved({ token, destination, way }: Moved, words: Wording): string {
  const mine = token === words.seat;
  const was = mine ? "were" : "was";
  const verbs: Record<Way, string> = {
    [Way.UNSPECIFIED]: "moved to",
    [Way.WALK]: "moved to",
    [Way.PASSAGE]: "took the secret passage to",
    [Way.JOINING_ROOM]: "went through to",
    [Way.SUMMONED]: `${was} brought to`,
    [Way.EFFECT]: "went straight to",
    [Way.CLEARED]: `${was} moved out of the hallway, into`,
    [Way.PLACED]: "begins",
  };
  const verb = verbs[way] ?? verbs[Way.WALK];
  const where = way === Way.PLACED ? words.at(destination) : words.place(destination);
  return `${mine ? "you" : words.the(token)} ${verb} ${where}.`;
}
