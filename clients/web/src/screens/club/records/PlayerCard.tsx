import { profilePath } from "../../../browser/router";
import { records } from "../../../connection/club";
import { scoreText } from "../../../presenter/records";
import { Pending, useAnswer } from "../../../widgets/answer";
import { Link } from "../../../widgets/Link";
import { PlayerActions } from "./PlayerActions";

/** Another player in brief. A report about them carries the chat of the game with this `code`. */
export function PlayerCard({ id, code }: { id: string; code: string }) {
  const { value, problem } = useAnswer(() => records.getProfile({ player: id }), id);
  const { person, withPeople, relation } = value?.profile ?? {};
  if (!person) return <Pending problem={problem} />;
  return (
    <>
      <p>
        <span class="badge">{person.account ? "account" : "guest"}</span>{" "}
        {scoreText(withPeople ?? { games: 0, wins: 0 })} among people
      </p>
      <Link to={profilePath(id)} class="button">
        Profile and history
      </Link>
      <PlayerActions person={person} initial={relation} code={code} />
    </>
  );
}
