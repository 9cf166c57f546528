import { expect, test } from "vitest";
import { deviceLabel } from "./device";

test.each([
  ["(iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1", "Safari on iPhone"],
  ["(Linux; Android 10; K) Chrome/130.0.0.0 Mobile Safari/537.36", "Chrome on Android"],
  ["(Windows NT 10.0) Chrome/130.0.0.0 Safari/537.36 Edg/130.0.0.0", "Edge on Windows"],
  ["", "A browser"],
])("%s is called %s", (agent, label) => expect(deviceLabel(agent)).toBe(label));
