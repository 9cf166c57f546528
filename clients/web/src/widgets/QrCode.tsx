import { encode } from "uqr";

/** It is dark on light in both themes, which is what every camera can read. */
export function QrCode({ text }: { text: string }) {
  const { size, data } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <rect width={size} height={size} fill="#fffcf3" />
      <path d={squares.join("")} fill="#12201f" shape-rendering="crispEdges" />
    </svg>
  );
}
