import { stored } from "../../browser/stored";
import { api } from "../../connection/api";
import { CardKind, type Edition } from "../../gen/clueless/v1/edition_pb";
import { Assist, BotLevel } from "../../gen/clueless/v1/table_pb";
import type { Chosen } from "../../presenter/house-rules";
import { LEVELS, levelName } from "../../presenter/settings";
import { counted } from "../../presenter/text";
import { cardsOfKind, Wording } from "../../presenter/wording";
import { Button } from "../../widgets/Button";
import { Choice } from "../../widgets/Choice";
import { Dialog } from "../../widgets/Dialog";
import { CharacterChoice } from "../settings/CharacterChoice";
import { AssistChoice, DeckSwitch, PaceChoice } from "../settings/fields";
import { HouseRules } from "../settings/HouseRules";

const MOST_SEATS = 10;

const options = stored("bots", {
  bots: 3,
  level: BotLevel.MEDIUM,
  character: "",
  assist: Assist.RECORD,
  botPauseMs: 1000,
  noDeck: false,
});

const houseRulesOf = (edition: Edition) => stored<Chosen>(`house-rules.${edition.id}`, {});

/** The options that the player chose last, as far as they fit this edition. */
function optionsFor(edition: Edition) {
  const suspects = cardsOfKind(edition, CardKind.SUSPECT);
  const { bots, character } = options.value;
  return {
    ...options.value,
    mostBots: Math.min(suspects.length, MOST_SEATS) - 1,
    bots: Math.min(bots, suspects.length - 1),
    character: suspects.includes(character) ? character : "",
  };
}

export function describeBots(edition: Edition): string {
  const { bots, level } = optionsFor(edition);
  return counted(bots, `${levelName(level).toLowerCase()} bot`);
}

export function playBots(edition: Edition): Promise<{ code: string }> {
  return dealAgainstBots(edition.id, optionsFor(edition), houseRulesOf(edition).value);
}

export async function dealAgainstBots(
  edition: string,
  chosen: typeof options.value,
  houseRules?: Chosen,
) {
  const { bots, level, character, assist, botPauseMs, noDeck } = chosen;
  const settings = { edition, assist, botPauseMs, noDeck, houseRules, private: true };
  const { code } = await api.createGame({ settings, character });
  for (let seated = 0; seated < bots; seated++) await api.addBot({ code, level });
  await api.startGame({ code });
  return { code };
}

interface Props {
  edition: Edition;
  onStart(game: { code: string }): void;
  onClose(): void;
}

export function BotGameDialog({ edition, onStart, onClose }: Props) {
  const chosen = optionsFor(edition);
  const change = (part: Partial<typeof options.value>) =>
    options.set({ ...options.value, ...part });
  const counts = Array.from({ length: chosen.mostBots }, (_, index) => index + 1);
  const footer = (
    <Button kind="primary" onClick={() => playBots(edition).then(onStart)}>
      Deal the cards
    </Button>
  );
  return (
    <Dialog title="Play against bots" onClose={onClose} footer={footer}>
      <Choice
        legend="Opponents"
        options={counts.map((value) => ({ value, label: value }))}
        value={chosen.bots}
        onChange={(bots) => change({ bots })}
      />
      <Choice
        legend="Their skill"
        options={LEVELS}
        value={chosen.level}
        onChange={(level) => change({ level })}
      />
      <CharacterChoice
        words={new Wording(edition)}
        value={chosen.character}
        onChange={(character) => change({ character })}
      />
      <AssistChoice value={chosen.assist} onChange={(assist) => change({ assist })} />
      <PaceChoice value={chosen.botPauseMs} onChange={(botPauseMs) => change({ botPauseMs })} />
      <DeckSwitch
        edition={edition}
        noDeck={chosen.noDeck}
        onChange={(noDeck) => change({ noDeck })}
      />
      <HouseRules
        edition={edition}
        chosen={houseRulesOf(edition).value}
        onChange={houseRulesOf(edition).set}
      />
    </Dialog>
  );
}
