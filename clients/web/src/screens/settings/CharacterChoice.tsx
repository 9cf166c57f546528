import { CardFace } from "../../art";
import { CardKind } from "../../gen/clueless/v1/edition_pb";
import { cardsOfKind, type Wording } from "../../presenter/wording";
import { Choice } from "../../widgets/Choice";

interface Props {
  words: Wording;
  value: string;
  onChange(character: string): void;
}

export function CharacterChoice({ words, value, onChange }: Props) {
  const power = words.power(value);
  const options = cardsOfKind(words.edition, CardKind.SUSPECT).map((card) => ({
    value: card,
    disabled: card !== value && words.players(card) !== "",
    label: (
      <>
        <CardFace edition={words.edition} card={card} size="small" />
        <span class="remark">{words.players(card)}</span>
      </>
    ),
  }));
  const unchosen = value ? "" : "If you do not choose, you are given one at the deal.";
  return (
    <Choice
      legend="Your character"
      look="card-choice"
      options={options}
      value={value}
      onChange={onChange}
      help={power ? `Power, once a game. ${power.name}: ${power.text}` : unchosen}
    />
  );
}
