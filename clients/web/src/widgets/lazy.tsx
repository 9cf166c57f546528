import type { ComponentType } from "preact";
import { Pending, useAnswer } from "./answer";

/** Makes a component whose code is fetched when it is first shown, and not with the page. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  return function Lazy(props: Props) {
    const { value: Loaded, problem } = useAnswer(load);
    if (Loaded) return <Loaded {...props} />;
    return <Pending problem={problem && "This could not be loaded. Reload the page."} />;
  };
}
