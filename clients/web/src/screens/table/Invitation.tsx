import { gamePath } from "../../browser/router";
import { SharedLink } from "../../widgets/SharedLink";

export function Invitation({ code }: { code: string }) {
  return (
    <SharedLink
      path={gamePath(code)}
      label="Invitation link"
      help="Scan the picture, send the link, or say the code."
      code={code}
    />
  );
}
