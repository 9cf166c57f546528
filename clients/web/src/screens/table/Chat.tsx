import { useState } from "preact/hooks";
import { api } from "../../connection/api";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { allows, eventsOf } from "../../presenter/game";
import { Choice } from "../../widgets/Choice";
import { Icon } from "../../widgets/Icon";
import { Scroller } from "../../widgets/Scroller";
import { attempt } from "../../widgets/Toasts";
import { useTable } from "./context";
import { PlayerDialog } from "./PlayerDialog";

/** The table's messages and the team's, in the order in which they were said. */
export function useMessages() {
  const { game, followed } = useTable();
  const open = eventsOf(game.updates, "chat").map(({ update, value }) => ({
    key: `table ${update.seq}`,
    atMs: Number(update.atMs),
    chat: value,
    team: false,
  }));
  const team = followed.seatDesk.saved.value.teamChat.flatMap(({ number, atMs, chat }) =>
    chat ? [{ key: `team ${number}`, atMs: Number(atMs), chat, team: true }] : [],
  );
  return [...open, ...team].sort((a, b) => a.atMs - b.atMs);
}

export function Chat() {
  const { words } = useTable();
  const messages = useMessages();
  const [opened, setOpened] = useState<{ playerId: string; name: string }>();
  return (
    <div class="chat">
      <Scroller label="Messages" followEnd>
        {messages.length === 0 && <p class="pending">Nobody has said anything yet.</p>}
        <ul class="messages">
          {messages.map(({ key, chat, team }) => (
            <li key={key} class={chat.playerId === words.playerId ? "mine" : ""}>
              <strong>
                {chat.playerId === words.playerId ? (
                  <bdi>{chat.name}</bdi>
                ) : (
                  <button type="button" aria-haspopup="dialog" onClick={() => setOpened(chat)}>
                    <bdi>{chat.name}</bdi>
                  </button>
                )}{" "}
                {team && <span class="badge">team</span>}
              </strong>
              <bdi>{chat.text}</bdi>
            </li>
          ))}
        </ul>
      </Scroller>
      <Composer />
      {opened && <PlayerDialog player={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

function Composer() {
  const { game, followed } = useTable();
  const [text, setText] = useState("");
  const [prefersTeam, setPrefersTeam] = useState(false);
  const mayTable = allows(game, TableCommand.SEND_CHAT);
  const mayTeam = allows(game, TableCommand.SEND_TEAM_CHAT);
  if (!mayTable && !mayTeam) return null;
  const toTeam = mayTeam && (prefersTeam || !mayTable);

  async function send(event: Event) {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    const request = { code: game.code, text };
    const sent = toTeam
      ? api.sendTeamChat(request).then(({ desk }) => followed.seatDesk.receive(desk))
      : api.sendChat(request);
    if (!(await attempt(sent))) setText((typedSince) => text + typedSince);
  }

  const label = toTeam ? "Message your team" : "Message the table";
  return (
    <form class="composer" onSubmit={send}>
      {mayTable && mayTeam && (
        <Choice
          legend="Send to"
          value={toTeam}
          onChange={setPrefersTeam}
          options={[
            { value: false, label: "Everyone" },
            { value: true, label: "My team" },
          ]}
        />
      )}
      <div class="entry">
        <input
          aria-label={label}
          placeholder={label}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          autocomplete="off"
          enterKeyHint="send"
        />
        <button type="submit" class="button icon-only" aria-label="Send">
          <Icon name="send" />
        </button>
      </div>
    </form>
  );
}
