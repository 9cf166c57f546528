import { useEffect, useState } from "preact/hooks";
import { refusalIn } from "../connection/refused";

export interface Answer<T> {
  value?: T;
  problem?: string;
}

/** Makes a call, and again whenever `key` changes. The last value stays until the next arrives. */
export function useAnswer<T>(ask: () => Promise<T>, key: unknown = ""): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer({ value }),
      (error) => wanted && setAnswer({ problem: refusalIn(error).message }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return answer;
}

/** Stands in for an answer that has not come. */
export function Pending({ problem }: { problem?: string }) {
  return (
    <p class={problem ? "problem" : "pending"} role="status">
      {problem || "One moment…"}
    </p>
  );
}
