import type { Guest } from "../../connection/guest";
import { Icon } from "../../widgets/Icon";
import { Link } from "../../widgets/Link";

export function ClubLinks({ guest }: { guest: Guest }) {
  return (
    <nav class="panel menu" aria-label="The club">
      <Link to="/leagues" class="button way">
        <Icon name="cup" />
        <span>
          Leagues <small>Seasons, rounds and standings</small>
        </span>
      </Link>
      <Link to="/leaderboard" class="button way">
        <Icon name="chart" />
        <span>
          Leaderboard <small>The best rated players</small>
        </span>
      </Link>
      <Link to="/account" class="button way">
        <Icon name="person" />
        <span>
          Your account{" "}
          <small>{guest.account ? "Password, devices and data" : "Claim your name"}</small>
        </span>
      </Link>
    </nav>
  );
}
