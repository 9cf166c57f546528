import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { BoxVerdict, type NotepadBox, type NotepadSheet } from "../../gen/clueless/v1/analysis_pb";
import {
  ENVELOPE,
  FACE_DOWN,
  HAS,
  LACKS,
  nextMark,
  percent,
  type Remark,
} from "../../presenter/marks";
import type { Wording } from "../../presenter/wording";
import { CardName } from "../../widgets/Cards";
import { Icon } from "../../widgets/Icon";

interface Props {
  sheet: NotepadSheet;
  words: Wording;
  nameOf(holder: string): string;
  /** The picture at the head of a player's column. */
  tokenOf?(holder: string): ComponentChildren;
  /** Who plays a column's character. */
  playerOf?(holder: string): string;
  standingOf(card: string): Remark["standing"];
  /** The viewer's own mark in a box. */
  markAt?(card: string, holder: string): string;
  /** It is absent if the viewer cannot write. */
  onMark?(mark: { card: string; holder: string; symbol: string }): void;
  onOpen?(card: string): void;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function describeBox(box: NotepadBox | undefined): { sign: string; said: string } {
  if (box?.verdict === BoxVerdict.YES) return { sign: HAS, said: "yes" };
  if (box?.verdict === BoxVerdict.NO) return { sign: LACKS, said: "no" };
  if (box?.showings) return { sign: "", said: `perhaps shown, ${box.showings}` };
  return { sign: "", said: percent(box?.probability) || "unknown" };
}

/** A row for each card and a column for each holder. It is one tab stop, crossed by arrow keys. */
export function Grid(props: Props) {
  const { sheet, words, nameOf, tokenOf, playerOf, standingOf, markAt, onMark, onOpen } = props;
  const [focus, setFocus] = useState("0 0");
  const cell = (row: number, column: number) => ({
    "data-cell": `${row} ${column}`,
    tabIndex: focus === `${row} ${column}` ? 0 : -1,
    onFocus: () => setFocus(`${row} ${column}`),
    onKeyDown(event: KeyboardEvent) {
      const [down, across] = ARROWS[event.key] ?? [];
      if (down === undefined || across === undefined) return;
      event.preventDefault();
      document
        .querySelector<HTMLElement>(`[data-cell="${row + down} ${column + across}"]`)
        ?.focus();
    },
  });

  function box(card: string, holder: string, row: number, column: number) {
    const found = sheet.rows[row]?.boxes[column];
    const { sign, said } = describeBox(found);
    const own = sign ? "" : (markAt?.(card, holder) ?? "");
    const where = `${words.name(card)}, ${nameOf(holder)}`;
    return (
      <td key={holder} class={holder === ENVELOPE ? "envelope-column" : ""}>
        <button
          type="button"
          class={
            sign ? `box ${said}` : own ? "box pencil" : found?.showings ? "box shown" : "box odds"
          }
          aria-label={`${where}: ${said}${own && `, marked ${own}`}`}
          onClick={() =>
            sign || !onMark ? onOpen?.(card) : onMark({ card, holder, symbol: nextMark(own) })
          }
          {...cell(row, column + 1)}
        >
          {sign || own || found?.showings || percent(found?.probability)}
        </button>
      </td>
    );
  }

  return (
    <table class={tokenOf ? "notepad" : "notepad of-names"}>
      <thead>
        <tr>
          <th scope="col">Card</th>
          {sheet.holders.map((holder) => (
            <th key={holder} scope="col">
              {holder === ENVELOPE || holder === FACE_DOWN ? (
                <Icon name={holder === ENVELOPE ? "envelope" : "card"} />
              ) : (
                tokenOf?.(holder)
              )}
              <span class="character">{nameOf(holder)}</span>
              {playerOf && <bdi>{playerOf(holder)}</bdi>}
            </th>
          ))}
        </tr>
      </thead>
      {words.kinds.map(({ field, cards }) => (
        <tbody key={field}>
          {cards.map((card) => {
            const row = sheet.rows.findIndex((each) => each.card === card);
            return (
              <tr key={card}>
                <th scope="row" class={standingOf(card)}>
                  <button type="button" onClick={() => onOpen?.(card)} {...cell(row, 0)}>
                    <CardName card={card} words={words} />
                  </button>
                </th>
                {sheet.holders.map((holder, column) => box(card, holder, row, column))}
              </tr>
            );
          })}
        </tbody>
      ))}
    </table>
  );
}
