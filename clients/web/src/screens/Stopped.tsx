import type { ComponentChildren } from "preact";
import { Envelope } from "../art";
import { useTitle } from "../browser/title";
import { Link } from "../widgets/Link";
import { Page } from "../widgets/Page";

/** Says why there is nothing to show, and offers the way home. */
export function Stopped({ why, children }: { why: string; children?: ComponentChildren }) {
  useTitle("");
  return (
    <Page title="Clue-Less">
      <div class="stopped">
        <Envelope />
        <p role="alert">{why}</p>
        {children}
        <Link to="/" class="button primary">
          Find a game
        </Link>
      </div>
    </Page>
  );
}
