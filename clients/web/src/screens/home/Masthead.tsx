import { Logo } from "../../art";
import "./home.css";

export function Masthead() {
  return (
    <div class="masthead">
      <h1>
        <Logo />
      </h1>
      <p>Three cards lie in the envelope. Be the first to name them.</p>
    </div>
  );
}
