import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../../art";
import { gamePath } from "../../browser/router";
import { useTitle } from "../../browser/title";
import { api } from "../../connection/api";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import type { Replay } from "../../gen/clueless/v1/view_pb";
import { asShown } from "../../presenter/draw-spaces";
import { stepsOf } from "../../presenter/replay";
import { cardsOf, Wording } from "../../presenter/wording";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { CardName } from "../../widgets/Cards";
import { Page } from "../../widgets/Page";
import { Pawn } from "../../widgets/Pawn";
import { Lines } from "../play/Story";
import { Stopped } from "../Stopped";
import "./replay.css";

const STEP_MS = 1400;

export function GameReplay({ code }: { code: string }) {
  const back = { to: gamePath(code), label: "Back to the result" };
  return <ReplayScreen code={code} back={back} load={() => api.getReplay({ code })} />;
}

interface Props {
  code: string;
  back: { to: string; label: string };
  load(): Promise<{ replay?: Replay }>;
}

/** Steps through a finished game with every card visible. */
export function ReplayScreen({ code, back, load }: Props) {
  useTitle(`Replay of ${code}`);
  const { value, problem } = useAnswer(load);
  if (problem) return <Stopped why={problem} />;
  const replay = value?.replay;
  return (
    <Page
      title={replay?.edition?.title ?? `Game ${code}`}
      subtitle="Replay"
      back={back}
      class="replay"
    >
      {replay?.edition ? (
        <Player replay={replay} edition={asShown(replay.edition, replay.position)} />
      ) : (
        <Pending />
      )}
    </Page>
  );
}

function Player({ replay, edition }: { replay: Replay; edition: Edition }) {
  const words = useMemo(() => new Wording(edition, replay.table?.members), [replay]);
  const steps = useMemo(() => stepsOf(replay, words), [replay]);
  const [at, setAt] = useState(0);
  const [playing, setPlaying] = useState(false);
  const last = steps.length - 1;
  const seek = (to: number) => {
    setPlaying(false);
    setAt(Math.max(0, Math.min(last, to)));
  };
  useEffect(() => {
    if (!playing) return undefined;
    const timer = setTimeout(() => (at < last ? setAt(at + 1) : setPlaying(false)), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, at]);
  const step = steps[at];
  if (!step) return null;
  const { envelope, hands = [], faceUp = [], faceDown = [] } = replay.deal ?? {};
  const piles = [
    { title: "Envelope", seat: "", cards: cardsOf(envelope) },
    ...hands.map(({ seat, cards }) => ({ title: words.whoInFull(seat), seat, cards })),
    { title: "Face up", seat: "", cards: faceUp },
    { title: "Face down", seat: "", cards: faceDown },
  ].filter((pile) => pile.cards.length > 0);
  return (
    <>
      <div class="board-frame">
        <Board
          edition={edition}
          tokens={step.tokens}
          reach={[]}
          onPick={() => {}}
          me=""
          active={step.active}
        />
      </div>
      <div class="stack">
        <div class="panel stack">
          <div class="transport">
            <Button icon="first" label="To the deal" onClick={() => seek(0)} />
            <Button icon="back" label="Step back" onClick={() => seek(at - 1)} />
            <Button
              kind="primary"
              icon={playing ? "pause" : "play"}
              label={playing ? "Pause" : "Play"}
              onClick={() => setPlaying(!playing)}
            />
            <Button icon="next" label="Step forward" onClick={() => seek(at + 1)} />
            <Button icon="last" label="To the end" onClick={() => seek(last)} />
          </div>
          <label class="field">
            Turn {step.turn} of {steps[last]?.turn}
            <input
              type="range"
              max={last}
              value={at}
              onInput={(event) => seek(event.currentTarget.valueAsNumber)}
            />
          </label>
          <div class="step" role="status">
            <Lines lines={step.lines} edition={edition} />
          </div>
        </div>
        <div class="panel stack">
          {edition.houseRules.length > 0 && <p>House rules: {edition.houseRules.join(", ")}.</p>}
          {piles.map(({ title, seat, cards }) => (
            <section key={title}>
              <h2>
                {seat && <Pawn edition={edition} seat={seat} />}
                {title}
              </h2>
              <div class="card-names">
                {cards.map((card) => (
                  <CardName key={card} card={card} words={words} />
                ))}
              </div>
            </section>
          ))}
        </div>
      </div>
    </>
  );
}
