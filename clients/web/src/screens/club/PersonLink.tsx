import { profilePath } from "../../browser/router";
import type { Person } from "../../gen/clueless/v1/record_pb";
import { Link } from "../../widgets/Link";

/** A player's name, which leads to their profile. */
export function PersonLink({ person }: { person: Person | undefined }) {
  const name = <bdi>{person?.name}</bdi>;
  if (!person?.id) return name;
  return (
    <Link to={profilePath(person.id)} class="person">
      {name}
    </Link>
  );
}
