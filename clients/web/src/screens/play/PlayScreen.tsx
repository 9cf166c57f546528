import { useEffect, useState } from "preact/hooks";
import { chime } from "../../browser/chime";
import { columns } from "../../browser/layout";
import { stored } from "../../browser/stored";
import { useTitle } from "../../browser/title";
import { guided } from "../../presenter/guided";
import { capital } from "../../presenter/text";
import { waitingFor } from "../../presenter/waiting";
import { lazy } from "../../widgets/lazy";
import { Page } from "../../widgets/Page";
import { type Tab, TabList, TabPanels } from "../../widgets/Tabs";
import { Ending } from "../ending/Ending";
import { NotepadPanel } from "../notepad/NotepadPanel";
import { Chat, useMessages } from "../table/Chat";
import { useTable } from "../table/context";
import { backFrom } from "../table/league";
import { TableMenu } from "../table/TableMenu";
import { BoardPanel } from "./BoardPanel";
import { Hand } from "./Hand";
import { PromptBar } from "./PromptBar";
import { Reveals } from "./Reveals";
import { Seats } from "./Seats";
import { Story } from "./Story";
import { Suggestions } from "./Suggestions";
import "./play.css";

const Guide = lazy(async () => (await import("../coach/Guide")).Guide);

/** A dealt game. It lays the same panels out in one, two or three columns. */
export function PlayScreen() {
  const { game, words } = useTable();
  const { ending, turn } = game.view.position ?? {};
  const over = !!ending;
  useTurnAlert();

  // The first tab that was picked most recently shows, in each group of tabs.
  const [picked, setPicked] = useState<string[]>([]);
  const pick = (id: string) => setPicked([id, ...picked.filter((each) => each !== id)]);
  const shownOf = (ids: string[]) => picked.find((id) => ids.includes(id)) ?? ids[0] ?? "";
  useEffect(() => {
    if (over) pick("table");
  }, [over]);

  const left = columns.value === 3 ? ["story", "chat"] : [];
  const others = ["notepad", "suggestions", "story", "chat"].filter((id) => !left.includes(id));
  const right = columns.value === 1 ? ["table", ...others] : others;
  const unread = useUnread([shownOf(left), shownOf(right)].includes("chat"));

  const table = over ? <Ending /> : <BoardPanel />;
  const tabs: Tab[] = [
    { id: "table", label: over ? "Result" : "Board", icon: over ? "crown" : "board", panel: table },
    { id: "notepad", label: "Notepad", icon: "notepad", panel: <NotepadPanel /> },
    {
      id: "suggestions",
      label: `${capital(words.suggestion)}s`,
      icon: "search",
      panel: <Suggestions />,
    },
    { id: "story", label: "Story", icon: "book", panel: <Story /> },
    { id: "chat", label: "Chat", icon: "chat", unread, panel: <Chat /> },
  ];
  const group = (label: string, ids: string[]) => ({
    label,
    tabs: tabs.filter((tab) => ids.includes(tab.id)),
    current: shownOf(ids),
    onPick: pick,
  });
  const [talk, clues] = [group("Story and chat", left), group("Panels", right)];
  const boardHidden = columns.value === 1 && clues.current !== "table";
  const prompt = !over && (
    <>
      {guided.value.code === game.code && <Guide onShow={pick} />}
      <PromptBar showBoard={boardHidden ? () => pick("table") : undefined} />
    </>
  );
  const subtitle = [
    over ? "Game over" : `Turn ${turn?.number}`,
    game.table.settings?.rated && "rated",
    !over && !game.view.seat && "watching",
  ];

  return (
    <Page
      title={game.edition.title}
      subtitle={subtitle.filter(Boolean).join(" · ")}
      back={backFrom(game)}
      tools={<TableMenu />}
      class={`play columns-${columns.value}`}
    >
      {columns.value === 1 ? (
        <>
          <Seats />
          <TabPanels {...clues} />
          {prompt}
          <TabList {...clues} />
        </>
      ) : (
        <>
          <div class="centre">
            {columns.value === 2 && <Seats />}
            {table}
            {prompt}
          </div>
          <div class="side right">
            <TabList {...clues} />
            <TabPanels {...clues} />
          </div>
          {columns.value === 3 && (
            <div class="side left">
              <Seats />
              {!over && <Hand />}
              <TabList {...talk} />
              <TabPanels {...talk} />
            </div>
          )}
        </>
      )}
      {!over && <Reveals />}
    </Page>
  );
}

/** Changes the tab's title and chimes when the game begins to wait for the viewer. */
function useTurnAlert(): void {
  const { game } = useTable();
  const mine = !!game.view.legal && !game.table.paused;
  const { headline } = waitingFor(game);
  useTitle(mine ? `● ${headline}` : headline);
  useEffect(() => {
    if (mine) chime();
  }, [mine]);
}

function useUnread(reading: boolean): number {
  const { game, words } = useTable();
  const readMs = stored(`read.${game.code}`, 0);
  const unread = useMessages().filter(
    ({ atMs, chat }) => atMs > readMs.value && chat.playerId !== words.playerId,
  );
  const latest = unread.at(-1)?.atMs;
  useEffect(() => {
    if (reading && latest) readMs.set(latest);
  }, [reading, latest]);
  return reading ? 0 : unread.length;
}
