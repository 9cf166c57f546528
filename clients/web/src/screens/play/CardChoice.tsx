import { CardFace } from "../../art";
import { Choice } from "../../widgets/Choice";
import { useTable } from "../table/context";

interface Props {
  legend: string;
  cards: string[];
  value: string;
  onChange(card: string): void;
}

/** Cards to pick one from, each with what the notepad says about it. */
export function CardChoice({ cards, ...choice }: Props) {
  const { game, remark } = useTable();
  const options = cards.map((card) => {
    const { text, standing } = remark(card);
    const label = (
      <>
        <span class={standing}>
          <CardFace edition={game.edition} card={card} size="small" />
        </span>
        <span class="remark">{text}</span>
      </>
    );
    return { value: card, label };
  });
  return <Choice look="card-choice" options={options} {...choice} />;
}
