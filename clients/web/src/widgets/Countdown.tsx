import { useEffect, useState } from "preact/hooks";
import { countdown } from "../presenter/text";
import { Icon } from "./Icon";

/** The time left until a deadline on the server's clock. */
export function Countdown({ until, skew }: { until: bigint; skew: number }) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.ceil((Number(until) - Date.now() - skew) / 1000);
  // Past the deadline there is no telling, since a server that was away gives the time back.
  if (seconds <= 0) return null;
  return (
    <span class={seconds <= 20 ? "countdown urgent" : "countdown"} role="timer">
      <Icon name="clock" />
      {countdown(seconds)}
      <span class="unseen"> left</span>
    </span>
  );
}
