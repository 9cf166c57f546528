const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M7 5v14M18 5l-7 7 7 7",
  last: "M17 5v14M6 5l7 7-7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  check: "M5 13l4 4L19 7",
  plus: "M12 5v14M5 12h14",
  board: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6zM10 7h4M10 17h4M7 10v4M17 10v4",
  notepad: "M6 4h12v17H6zM9 2v4M15 2v4M9 11h6M9 15h4",
  search: "M10 4a6 6 0 100 12 6 6 0 000-12zM14.5 14.5L20 20",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  send: "M4 12l16-8-6 16-3-6zM11 14l9-10",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  people: "M9 5a3 3 0 100 6 3 3 0 000-6zM3 19c0-7 12-7 12 0M16 5a3 3 0 010 6M18 14c2 1 3 2 3 5",
  bot: "M5 9h14v10H5zM12 9V5M11 4h2M9 13v2M15 13v2M2 13v3M22 13v3",
  bolt: "M13 3L5 14h6l-1 7 8-11h-6z",
  crown: "M4 8l4 4 4-7 4 7 4-4-2 10H6z",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  dice: "M5 5h14v14H5zM9 9h.01M15 9h.01M12 12h.01M9 15h.01M15 15h.01",
  shield: "M12 3l8 3c0 8-2 12-8 15-6-3-8-7-8-15zM9 12l2 2 4-4",
  warning: "M12 4l9 16H3zM12 10v4M12 17h.01",
  envelope: "M3 6h18v13H3zM3 7l9 7 9-7",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  cup: "M7 4h10v5a5 5 0 01-10 0zM7 6H4c0 3 1 5 3 5M17 6h3c0 3-1 5-3 5M12 14v6M8 20h8",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c0-8 16-8 16 0",
  more: "M5 11a1 1 0 100 2 1 1 0 000-2zM12 11a1 1 0 100 2 1 1 0 000-2zM19 11a1 1 0 100 2 1 1 0 000-2z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  card: "M7 3h10v18H7zM12 9l2 3-2 3-2-3z",
};

export type IconName = keyof typeof PATHS;

/** A small decoration. Whatever holds it must have a name of its own. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
