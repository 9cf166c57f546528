import type { Cards, Wording } from "../presenter/wording";
import { CardName } from "./Cards";
import { Choice, type Option } from "./Choice";
import "./chips.css";

interface Props {
  legend: string;
  options: Option<string>[];
  values: readonly string[];
  onChange(values: string[]): void;
}

/** A group of checkboxes, drawn small enough for a phone to show many. */
export function Chips({ legend, options, values, onChange }: Props) {
  const toggled = (value: string) =>
    values.includes(value) ? values.filter((each) => each !== value) : [...values, value];
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div class="chips">
        {options.map(({ value, label }) => (
          <label key={value} class="option">
            <input
              type="checkbox"
              checked={values.includes(value)}
              onChange={() => onChange(toggled(value))}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function cardOptions(cards: readonly string[], words: Wording): Option<string>[] {
  return cards.map((card) => ({ value: card, label: <CardName card={card} words={words} /> }));
}

export const NO_CARDS: Cards = { suspect: "", weapon: "", room: "" };

/** Picks one card of each kind. */
export function TrioChips(props: { words: Wording; value: Cards; onChange(cards: Cards): void }) {
  const { words, value, onChange } = props;
  return (
    <>
      {words.kinds.map(({ field, title, cards }) => (
        <Choice
          key={field}
          legend={title}
          look="chips"
          options={cardOptions(cards, words)}
          value={value[field]}
          onChange={(card) => onChange({ ...value, [field]: card })}
        />
      ))}
    </>
  );
}
