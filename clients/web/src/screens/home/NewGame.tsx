import { useState } from "preact/hooks";
import { lastEdition } from "../../browser/preferences";
import { gamePath, go } from "../../browser/router";
import { api } from "../../connection/api";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { Assist } from "../../gen/clueless/v1/table_pb";
import { Wording } from "../../presenter/wording";
import { Button } from "../../widgets/Button";
import { CardRow } from "../../widgets/Cards";
import { Choice } from "../../widgets/Choice";
import { Rules } from "../Rules";
import { SettingsDialog } from "../settings/SettingsDialog";
import { BotGameDialog, describeBots, playBots } from "./BotGame";
import { RatedMatch } from "./RatedMatch";

/** The ways to begin a game, in the edition that the player picks. */
export function NewGame({ editions }: { editions: Edition[] }) {
  const [dialog, setDialog] = useState<"bots" | "host" | "rated" | "rules">();
  const edition = editions.find((each) => each.id === lastEdition.value) ?? editions[0];
  if (!edition) return null;
  const close = () => setDialog(undefined);
  const enter = ({ code }: { code: string }) => go(gamePath(code));
  return (
    <section class="panel stack new-game" aria-label="New game">
      <Choice
        legend="Choose a mystery"
        look="editions"
        value={edition.id}
        onChange={lastEdition.set}
        options={editions.map((each, index) => ({
          value: each.id,
          label: <Cover edition={each} index={index} />,
        }))}
      />
      <div class="entry">
        <Button kind="primary" icon="bot" class="way" onClick={() => playBots(edition).then(enter)}>
          <span>
            Play now <small>against {describeBots(edition)}</small>
          </span>
        </Button>
        <Button icon="sliders" label="Options against bots" onClick={() => setDialog("bots")} />
      </div>
      <div class="ways">
        <Button icon="people" class="way" onClick={() => setDialog("host")}>
          <span>
            Play with friends <small>Send them a link</small>
          </span>
        </Button>
        <Button
          icon="bolt"
          class="way"
          onClick={() => api.quickMatch({ edition: edition.id }).then(enter)}
        >
          <span>
            Quick match <small>With whoever is waiting</small>
          </span>
        </Button>
        <Button icon="crown" class="way" onClick={() => setDialog("rated")}>
          <span>
            Rated match <small>With a similar rating</small>
          </span>
        </Button>
      </div>
      <Button kind="quiet" icon="book" onClick={() => setDialog("rules")}>
        How to play
      </Button>
      {dialog === "rules" && <Rules of={{ edition: edition.id }} onClose={close} />}
      {dialog === "bots" && <BotGameDialog edition={edition} onStart={enter} onClose={close} />}
      {dialog === "rated" && <RatedMatch edition={edition} onClose={close} />}
      {dialog === "host" && (
        <SettingsDialog
          title="Play with friends"
          verb="Open the table"
          offerRated
          editions={editions}
          initial={{ edition: edition.id, assist: Assist.RECORD }}
          onSave={(settings) => api.createGame({ settings }).then(enter)}
          onClose={close}
        />
      )}
    </section>
  );
}

/** Editions may have the same cards, so each shows other ones by its `index`. */
function Cover({ edition, index }: { edition: Edition; index: number }) {
  const words = new Wording(edition);
  const cards = words.kinds.flatMap((kind) => kind.cards[index % kind.cards.length] ?? []);
  return (
    <>
      <div class="fan" aria-hidden="true">
        <CardRow cards={cards} words={words} size="small" />
      </div>
      <span>
        <strong>{edition.title}</strong>
        <span class="help">{edition.story}</span>
      </span>
    </>
  );
}
