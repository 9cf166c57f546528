import { useRef, useState } from "preact/hooks";
import { api } from "../connection/api";
import { Pending, useAnswer } from "./answer";
import { Button } from "./Button";
import { QrCode } from "./QrCode";

interface Props {
  /** The link's part after the server's address. */
  path: string;
  label: string;
  help: string;
  /** What can be typed instead of following the link. */
  code?: string;
}

/** A link to this server, as a QR code and as text to copy. */
export function SharedLink({ path, label, help, code }: Props) {
  const { value, problem } = useAnswer(() => api.getServerInfo({}));
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState({ link: "", text: "" });
  if (!value) return <Pending problem={problem} />;
  const link = (value.publicUrl || location.origin) + path;
  const local = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(link);

  // A page on plain HTTP has no clipboard API, and this older command works everywhere.
  function copy() {
    field.current?.select();
    const text = document.execCommand("copy") ? "The link is copied." : "Copy the selected link.";
    setOutcome({ link, text });
  }

  return (
    <div class="invitation">
      <QrCode text={link} />
      <div>
        <p class="help">{help}</p>
        {code && <p class="code">{code}</p>}
      </div>
      <div class="entry">
        <input ref={field} aria-label={label} value={link} readOnly />
        <Button icon="copy" onClick={copy}>
          Copy
        </Button>
      </div>
      <p class="help" role="status">
        {outcome.link === link && outcome.text}{" "}
        {local && "It works only on this computer. For friends, start with “clueless web --lan”."}
      </p>
    </div>
  );
}
