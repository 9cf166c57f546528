import { render } from "preact";
import "./theme.css";
import "./base.css";
import "./widgets/widgets.css";
import "./browser/preferences";
import { App } from "./App";

const root = document.getElementById("app");
if (root) render(<App />, root);
