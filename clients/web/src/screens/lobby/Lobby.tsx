import { useState } from "preact/hooks";
import { useTitle } from "../../browser/title";
import { api } from "../../connection/api";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { allows, myMember } from "../../presenter/game";
import { waitingFor } from "../../presenter/waiting";
import { Button } from "../../widgets/Button";
import { Countdown } from "../../widgets/Countdown";
import { Page } from "../../widgets/Page";
import { attempt } from "../../widgets/Toasts";
import { CharacterChoice } from "../settings/CharacterChoice";
import { SettingsDialog } from "../settings/SettingsDialog";
import { Chat } from "../table/Chat";
import { useTable } from "../table/context";
import { Invitation } from "../table/Invitation";
import { backFrom } from "../table/league";
import { OfferButtons } from "../table/OfferButtons";
import { offers } from "../table/offers";
import { SettingsBadges, TableMenu } from "../table/TableMenu";
import { Members } from "./Members";
import "./lobby.css";

export function Lobby() {
  const { game, words } = useTable();
  const { code, table, edition } = game;
  useTitle(`Lobby ${code}`);
  const next = offers(game, [TableCommand.JOIN_GAME, TableCommand.START_GAME]);
  return (
    <Page
      title={edition.title}
      subtitle={table.settings?.rated ? "Lobby · rated" : "Lobby"}
      back={backFrom(game)}
      tools={<TableMenu />}
      class="lobby"
    >
      <div class="lobby-columns">
        <div class="stack">
          {table.awaited.length === 0 && (
            <section class="panel">
              <h2>Invite your friends</h2>
              <Invitation code={code} />
            </section>
          )}
          <Members />
        </div>
        <div class="stack">
          {allows(game, TableCommand.PICK_CHARACTER) && (
            <div class="panel">
              <CharacterChoice
                words={words}
                value={myMember(game)?.character ?? ""}
                onChange={(character) => attempt(api.pickCharacter({ code, character }))}
              />
            </div>
          )}
          <TheCase />
          <section class="panel">
            <h2>Chat</h2>
            <Chat />
          </section>
        </div>
      </div>
      <div class="lobby-foot">
        <p role="status">{waitingFor(game).headline}</p>
        {table.startsMs > 0 && <Countdown until={table.startsMs} skew={game.clockSkew} />}
        <OfferButtons offers={next} kind="primary" />
      </div>
    </Page>
  );
}

function TheCase() {
  const { game } = useTable();
  const [editions, setEditions] = useState<Edition[]>();
  const mayChange = allows(game, TableCommand.CHANGE_SETTINGS);
  return (
    <section class="panel stack">
      <h2>The case</h2>
      <p class="story">{game.edition.story}</p>
      <SettingsBadges />
      {mayChange && (
        <Button
          icon="sliders"
          onClick={async () => setEditions((await api.listEditions({})).editions)}
        >
          Change the settings
        </Button>
      )}
      {mayChange && editions && (
        <SettingsDialog
          title="Settings"
          verb="Save"
          editions={editions}
          initial={game.table.settings ?? {}}
          onSave={(settings) => api.changeSettings({ code: game.code, settings })}
          onClose={() => setEditions(undefined)}
        />
      )}
    </section>
  );
}
