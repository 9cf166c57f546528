import {
  CardKind,
  type Edition,
  Movement,
  type Place,
  PlaceKind,
  type Power,
  type Trio,
} from "../gen/clueless/v1/edition_pb";
import type { Member } from "../gen/clueless/v1/table_pb";
import { capital, listed } from "./text";

export type Cards = Pick<Trio, "suspect" | "weapon" | "room">;

export function cardsOf(trio: Cards | undefined): string[] {
  return trio ? [trio.suspect, trio.weapon, trio.room] : [];
}

export function cardsOfKind(edition: Edition, kind: CardKind): string[] {
  return edition.cards.filter((card) => card.kind === kind).map((card) => card.id);
}

/** Names an edition's things for one viewer, whose own seat is "you". */
export class Wording {
  readonly weapon: string;
  readonly suggest: string;
  readonly suggestion: string;
  readonly deckCard: string;
  private readonly places: Map<string, Place>;

  constructor(
    readonly edition: Edition,
    readonly members: readonly Member[] = [],
    readonly seat = "",
    readonly playerId = "",
  ) {
    this.weapon = edition.words?.weapon || "weapon";
    this.suggest = edition.words?.suggest || "suggest";
    this.suggestion = edition.words?.suggestion || "suggestion";
    this.deckCard = edition.words?.deckCard || "deck card";
    this.places = new Map(edition.board?.places.map((place) => [place.id, place]));
  }

  /** The three kinds of card, each with its field in a trio. */
  get kinds(): { field: keyof Cards; title: string; cards: string[] }[] {
    const of = (kind: CardKind) => cardsOfKind(this.edition, kind);
    return [
      { field: "suspect", title: "Suspect", cards: of(CardKind.SUSPECT) },
      { field: "weapon", title: capital(this.weapon), cards: of(CardKind.WEAPON) },
      { field: "room", title: "Room", cards: of(CardKind.ROOM) },
    ];
  }

  /** A card's or a place's name: "Lead Pipe". */
  name(id: string): string {
    return (this.card(id) ?? this.places.get(id))?.name ?? id;
  }

  short(id: string): string {
    return this.card(id)?.shortName || this.name(id);
  }

  /** A name as it stands within a sentence: "the Lead Pipe", but "Mrs. White". */
  the(id: string): string {
    const name = this.name(id);
    const isOwned = /^\p{Lu}.*['’]s /u.test(name.split(" near ")[0] ?? "");
    const isPerson = this.card(id)?.kind === CardKind.SUSPECT;
    return isPerson || isOwned || /^the /i.test(name) ? name : `the ${name}`;
  }

  /** Whether a place is one of a dice board's many plain squares. */
  isSquare(id: string): boolean {
    const dice = this.edition.mechanisms?.movement === Movement.DICE;
    return dice && this.places.get(id)?.kind === PlaceKind.HALLWAY;
  }

  place(id: string): string {
    return this.isSquare(id) ? `the hallway near ${this.the(this.nearestRoom(id))}` : this.the(id);
  }

  /** Where a token stands: "in the Hall", "on the Roof". */
  at(id: string): string {
    const kind = this.places.get(id)?.kind;
    const on = kind === PlaceKind.START || kind === PlaceKind.DRAW_SPACE;
    return this.card(id)?.phrase || `${on ? "on" : "in"} ${this.place(id)}`;
  }

  who(seat: string): string {
    return seat && seat === this.seat ? "you" : this.name(seat);
  }

  whose(seat: string): string {
    return seat && seat === this.seat ? "your" : `${this.name(seat)}'s`;
  }

  /** The people at a seat, as in "Ann and Bob". */
  players(seat: string): string {
    return listed(this.members.filter((each) => each.character === seat).map((each) => each.name));
  }

  /** A character with its players, as in "Professor Plum (Ann)". */
  whoInFull(seat: string): string {
    const players = this.players(seat);
    return players ? `${this.name(seat)} (${players})` : this.name(seat);
  }

  member(playerId: string): string {
    return this.members.find((each) => each.playerId === playerId)?.name ?? "someone";
  }

  trio(cards: Cards | undefined): string {
    const [suspect = "", weapon = "", room = ""] = cardsOf(cards);
    return `${this.the(suspect)}, with ${this.the(weapon)}, ${this.at(room)}`;
  }

  /** A suggestion as a whole sentence: the edition's own, or else the three cards and `end`. */
  asking(cards: Cards | undefined, end = "."): string {
    const [suspect = "", weapon = "", room = ""] = cardsOf(cards);
    const phrases = {
      suspect: this.card(suspect)?.phrase || this.the(suspect),
      weapon: this.card(weapon)?.phrase || `with ${this.the(weapon)}`,
      room: this.at(room),
    };
    const sentence = this.edition.words?.asking ?? "";
    const said = sentence.replace(
      /\{(suspect|weapon|room)\}/g,
      (_, field: keyof Cards) => phrases[field],
    );
    return said || this.trio(cards) + end;
  }

  power(seat: string): Power | undefined {
    return this.edition.powers.find((each) => each.character === seat);
  }

  card(id: string) {
    return this.edition.cards.find((card) => card.id === id);
  }

  private nearestRoom(start: string): string {
    // A set's loop also visits what is added during it, in order.
    const queue = new Set([start]);
    for (const id of queue) {
      const place = this.places.get(id);
      if (place?.kind === PlaceKind.ROOM) return id;
      for (const exit of place?.exits ?? []) queue.add(exit);
    }
    return start;
  }
}
