import { useRef, useState } from "preact/hooks";
import { gamePath } from "../../browser/router";
import { api } from "../../connection/api";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { QrCode } from "../../widgets/QrCode";

export function Invitation({ code }: { code: string }) {
  const { value, problem } = useAnswer(() => api.getServerInfo({}));
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  if (!value) return <Pending problem={problem} />;
  const link = (value.publicUrl || location.origin) + gamePath(code);
  const local = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(link);

  // A page on plain HTTP has no clipboard API, and this older command works everywhere.
  function copy() {
    field.current?.select();
    setOutcome(document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
  }

  return (
    <div class="invitation">
      <QrCode text={link} />
      <div>
        <p class="help">Scan the picture, send the link, or say the code.</p>
        <p class="code">{code}</p>
      </div>
      <div class="entry">
        <input ref={field} aria-label="Invitation link" value={link} readOnly />
        <Button icon="copy" onClick={copy}>
          Copy
        </Button>
      </div>
      <p class="help" role="status">
        {outcome}{" "}
        {local && "It works only on this computer. For friends, start with “clueless web --lan”."}
      </p>
    </div>
  );
}
