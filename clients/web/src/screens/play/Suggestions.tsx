import { Token } from "../../art";
import { columns } from "../../browser/layout";
import { type Suggestion, suggestionsIn } from "../../presenter/suggestions";
import { listed } from "../../presenter/text";
import type { Wording } from "../../presenter/wording";
import { CardName } from "../../widgets/Cards";
import { Pawn } from "../../widgets/Pawn";
import { Scroller } from "../../widgets/Scroller";
import { useTable } from "../table/context";
import "./history.css";

const brief = (seat: string, words: Wording) => (seat === words.seat ? "You" : words.short(seat));

/** Who asked what, who passed and who showed, with the newest first. */
export function Suggestions() {
  const { game, words } = useTable();
  const suggestions = suggestionsIn(game.updates).map((each, index) => ({ ...each, index }));
  if (suggestions.length === 0) return <p class="pending">No {words.suggestion}s yet.</p>;
  return (
    <Scroller label={`Every ${words.suggestion}`}>
      <table class="suggestions">
        <thead>
          <tr>
            <th scope="col">Who</th>
            <th scope="col">Cards</th>
            <th scope="col">Passed</th>
            <th scope="col">Showed</th>
          </tr>
        </thead>
        <tbody>
          {suggestions.reverse().map((each) => (
            <tr key={each.index}>
              <th scope="row">
                <Who seat={each.seat} />
                <span class="help">turn {each.turn}</span>
              </th>
              <td>
                <Asked suggestion={each} />
              </td>
              <td>
                {each.passed.map((seat) => (
                  <Token key={seat} edition={game.edition} character={seat} />
                ))}
              </td>
              <td>
                {each.shower && <Who seat={each.shower} />}
                {each.unanswered && <strong>Nobody</strong>}
                {each.shown && <mark>{words.short(each.shown)}</mark>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Who({ seat }: { seat: string }) {
  const { game, words } = useTable();
  return (
    <>
      <Pawn edition={game.edition} seat={seat} />
      <strong>{brief(seat, words)}</strong>
    </>
  );
}

/** The three cards. Those that the notepad has ruled out are struck through. */
export function Asked({ suggestion }: { suggestion: Suggestion }) {
  const { words, remark } = useTable();
  return (
    <ul class="asked">
      {suggestion.cards.map((card) => (
        <li key={card} class={remark(card).standing}>
          <CardName card={card} words={words} />
        </li>
      ))}
    </ul>
  );
}

export function Answered({ suggestion }: { suggestion: Suggestion }) {
  const { words } = useTable();
  const { seat, passed, shower, shown, unanswered } = suggestion;
  const passers = listed(
    passed.map((each, at) => (at > 0 && each === words.seat ? "you" : brief(each, words))),
  );
  const roomy = columns.value > 1;
  return (
    <p class="answered">
      <span>
        {brief(seat, words)} asked. {passers && !unanswered && roomy && `${passers} passed. `}
      </span>
      <strong>
        {shower &&
          `${brief(shower, words)} showed ${shown ? (roomy ? words.the(shown) : words.short(shown)) : "a card"}.`}
        {unanswered && "Nobody could answer."}
      </strong>
    </p>
  );
}
