import { useState } from "preact/hooks";
import { go } from "../../browser/router";
import { stored } from "../../browser/stored";
import { useTitle } from "../../browser/title";
import { api } from "../../connection/api";
import type { Puzzle } from "../../gen/clueless/v1/coach_pb";
import { capital, listed } from "../../presenter/text";
import { cardsOf, Wording } from "../../presenter/wording";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { CardRow } from "../../widgets/Cards";
import { NO_CARDS, TrioChips } from "../../widgets/Chips";
import { Page } from "../../widgets/Page";
import { Steps } from "../../widgets/Steps";
import { ScratchPad } from "./ScratchPad";
import "./puzzle.css";

const GRADES = ["easy", "medium", "hard", "fiendish"];
const PUZZLES_REMEMBERED = 100;

/** How each finished puzzle ended, oldest first. */
const finished = stored<{ id: string; solved: boolean }[]>("puzzles", []);

/** The puzzle with this id, or today's if it is empty. */
export function PuzzleScreen({ id }: { id: string }) {
  const { value, problem } = useAnswer(() => api.getPuzzle({ id }));
  const puzzle = value?.puzzle;
  const title = id ? "Puzzle" : "Today's puzzle";
  useTitle(title);
  const another = (grade: string) => go(`/puzzle/${grade}-${Math.ceil(Math.random() * 99_999)}`);
  return (
    <Page title={title} subtitle={puzzle?.id} class="puzzle">
      {puzzle?.edition ? (
        <Case puzzle={puzzle} words={new Wording(puzzle.edition)} />
      ) : (
        <Pending problem={problem} />
      )}
      {(puzzle || problem) && (
        <section class="panel another">
          <h2>Another puzzle</h2>
          <div class="actions">
            {GRADES.map((grade) => (
              <Button key={grade} onClick={() => another(grade)}>
                {capital(grade)}
              </Button>
            ))}
          </div>
        </section>
      )}
    </Page>
  );
}

function Case({ puzzle, words }: { puzzle: Puzzle; words: Wording }) {
  const players = puzzle.players.map(
    (name, index) => `${index ? name : "you"} (${puzzle.handSizes[index]} cards)`,
  );
  return (
    <>
      <section class="panel stack clues">
        <div>
          <h2>What is in the envelope?</h2>
          <p class="help">{puzzle.gradeText}</p>
        </div>
        <p>
          In turn order: {listed(players)}. You hold{" "}
          {listed(puzzle.hand.map((card) => words.name(card)))}.
        </p>
        <ol class="numbered">
          {puzzle.clues.map((clue) => (
            <li key={clue}>{clue}</li>
          ))}
        </ol>
      </section>
      <ScratchPad puzzle={puzzle} words={words} />
      <Answer puzzle={puzzle} words={words} />
    </>
  );
}

function Answer({ puzzle, words }: { puzzle: Puzzle; words: Wording }) {
  const [guess, setGuess] = useState(NO_CARDS);
  const [wrong, setWrong] = useState(false);
  const end = finished.value.find(({ id }) => id === puzzle.id);
  const finish = (solved: boolean) =>
    finished.set([...finished.value, { id: puzzle.id, solved }].slice(-PUZZLES_REMEMBERED));
  const right = cardsOf(guess).join() === cardsOf(puzzle.answer).join();
  return (
    <section class="panel stack verdict">
      <h2 aria-live="polite">{end ? (end.solved ? "Solved!" : "The answer") : "Your answer"}</h2>
      {end ? (
        <>
          <div class="reveal">
            <CardRow cards={cardsOf(puzzle.answer)} words={words} size="medium" />
            <p class="story">It was {words.trio(puzzle.answer)}.</p>
          </div>
          <Steps steps={puzzle.steps} />
        </>
      ) : (
        <>
          <TrioChips
            words={words}
            value={guess}
            onChange={(cards) => {
              setGuess(cards);
              setWrong(false);
            }}
          />
          {wrong && (
            <p class="problem" role="alert">
              The clues rule that out. Try again.
            </p>
          )}
          <div class="actions">
            <Button onClick={() => finish(false)}>Show the answer</Button>
            <Button
              kind="primary"
              disabled={cardsOf(guess).includes("")}
              onClick={() => (right ? finish(true) : setWrong(true))}
            >
              Accuse
            </Button>
          </div>
        </>
      )}
    </section>
  );
}
