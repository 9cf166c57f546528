import { gamePath, go } from "../../browser/router";
import { Assist, BotLevel } from "../../gen/clueless/v1/table_pb";
import { guided } from "../../presenter/guided";
import { Button } from "../../widgets/Button";
import { Icon } from "../../widgets/Icon";
import { Link } from "../../widgets/Link";
import { dealAgainstBots } from "./BotGame";

async function learn() {
  // Miss Scarlet plays first, so nothing happens before the first lesson has been read.
  const { code } = await dealAgainstBots("clue-less", {
    bots: 2,
    level: BotLevel.EASY,
    character: "scarlet",
    assist: Assist.FULL,
    botPauseMs: 300,
    noDeck: false,
  });
  guided.set({ code, read: [] });
  go(gamePath(code));
}

/** The ways to learn and to practise, and the notepad for a real table. */
export function Practice() {
  return (
    <section class="panel menu" aria-label="Learn and practise">
      <Button icon="hint" class="way" onClick={learn}>
        <span>
          Learn by playing <small>A guided first game</small>
        </span>
      </Button>
      <Link to="/puzzle" class="button way">
        <Icon name="search" />
        <span>
          Today's puzzle <small>Read the clues, name the envelope</small>
        </span>
      </Link>
      <Link to="/notepad" class="button way">
        <Icon name="notepad" />
        <span>
          At a real table <small>A notepad for the cardboard game</small>
        </span>
      </Link>
    </section>
  );
}
