import { useEffect, useRef } from "preact/hooks";
import { download } from "../browser/download";
import { useTitle } from "../browser/title";
import { lastAccount, newRecoveryCode } from "../connection/guest";
import { Button } from "../widgets/Button";

/** Shows a new recovery code. It is not loaded lazily, because a failed load would lose the code. */
export function RecoveryCode() {
  useTitle("Your recovery code");
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const code = newRecoveryCode.value;
  const file = `Clue-Less at ${location.origin}\nName: ${lastAccount.value}\nRecovery code: ${code}\n`;
  function done() {
    newRecoveryCode.value = "";
  }
  return (
    <main class="sign-in">
      <div class="panel stack recovery">
        <h1 ref={heading} tabIndex={-1}>
          Your recovery code
        </h1>
        <p class="code">{code}</p>
        <p>
          <strong>Write it down now: it is never shown again.</strong> If you forget your password,
          this code is the only way back in. Any earlier code has stopped working.
        </p>
        <Button onClick={() => download("clueless-recovery-code.txt", "text/plain", file)}>
          Save it as a file
        </Button>
        <Button kind="primary" onClick={done}>
          I have kept it
        </Button>
      </div>
    </main>
  );
}
