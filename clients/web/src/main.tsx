import { render } from "preact";
import "./theme.css";

const root = document.getElementById("app");
if (root) render(<h1>Clue-Less</h1>, root);
