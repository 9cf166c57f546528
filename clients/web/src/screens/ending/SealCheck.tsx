import { api } from "../../connection/api";
import { eventsOf } from "../../presenter/game";
import { sealHolds, sealOf } from "../../presenter/seal";
import { useAnswer } from "../../widgets/answer";
import { Icon } from "../../widgets/Icon";
import { useTable } from "../table/context";

/** Checks the seal here in the browser, and adds the contradictions that the server found. */
export function SealCheck({ contradictions }: { contradictions?: string[] }) {
  const { game } = useTable();
  // Only seats are sent the deal. A spectator takes it from the replay, if that is public.
  const { value: deal } = useAnswer(
    async () =>
      eventsOf(game.updates, "unsealed")[0]?.value ??
      (await api.getReplay({ code: game.code })).replay?.deal,
  );
  if (!deal) return null;
  const holds = sealHolds(deal, game.updates);
  const fair = holds && !contradictions?.length;
  return (
    <div class={fair ? "seal" : "seal broken"}>
      <Icon name={fair ? "shield" : "warning"} />
      <div>
        <strong>{holds ? "The seal holds." : "The seal is broken."}</strong>{" "}
        {holds
          ? "This browser checked that these are the cards that were sealed at the deal."
          : "These are not the cards that were sealed at the deal."}{" "}
        {contradictions?.length === 0 && "The server finds that every answer agrees with them."}
        {contradictions?.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        <code>SHA-256 {sealOf(deal).slice(0, 16)}…</code>
      </div>
    </div>
  );
}
