import {
  Accusing,
  Dealing,
  type Edition,
  type HouseRules,
  Movement,
  PlaceKind,
} from "../gen/clueless/v1/edition_pb";
import { capital } from "./text";
import { Wording } from "./wording";

export type Chosen = Partial<Omit<HouseRules, `$${string}`>>;

export interface HouseRule {
  field: keyof Chosen;
  legend: string;
  /** The edition's own rule. */
  usual: number | boolean;
  options: { value: number | boolean; label: string }[];
}

/** A phrase for each choice that differs from the edition's own rule. */
export function describeHouseRules(edition: Edition, chosen: Chosen = {}): string[] {
  return houseRulesFor(edition).flatMap(({ field, legend, usual, options }) =>
    options
      .filter(({ value }) => value === chosen[field] && value !== usual)
      .map(({ label }) => `${legend}: ${label.toLowerCase()}`),
  );
}

/** The choices that a host is offered for an edition. */
export function houseRulesFor(edition: Edition): HouseRule[] {
  const { mechanisms: own, board } = edition;
  if (!own) return [];
  const rule = (
    field: keyof Chosen,
    legend: string,
    options: [number | boolean, string][],
  ): HouseRule => ({
    field,
    legend,
    usual: own[field] ?? 2,
    options: options.map(([value, label]) => ({ value, label })),
  });
  const hasCentre = board?.places.some((place) => place.kind === PlaceKind.CENTRE);
  const places: [Accusing, string][] = [
    [Accusing.ANYWHERE, "Anywhere"],
    [Accusing.ROOM, "A room"],
    [Accusing.CENTRE, "The centre"],
  ];
  return [
    rule("dice", "Dice", [
      [1, "One die"],
      [2, "Two dice"],
    ]),
    rule("dealing", "Hands", [
      [Dealing.ALL, "Deal every card"],
      [Dealing.EQUAL, "Equal"],
    ]),
    rule("mustSuggest", `${capital(new Wording(edition).suggestion)}s`, [
      [false, "Optional"],
      [true, "Compulsory"],
    ]),
    rule("accusing", "Accuse from", hasCentre ? places : places.slice(0, -1)),
    rule("lastSeatWins", "The last player left", [
      [false, "Plays on"],
      [true, "Wins"],
    ]),
  ].filter(({ field }) => field !== "dice" || own.movement === Movement.DICE);
}
