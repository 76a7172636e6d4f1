// Line icons on a grid of 24.

import { h } from "./dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  up: "M12 20V4M5 11l7-7 7 7",
  right: "M4 12h16M13 5l7 7-7 7",
  down: "M12 4v16M5 13l7 7 7-7",
  left: "M20 12H4M11 5l-7 7 7 7",
  undo: "M8 4 3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-5",
  redo: "m16 4 5 5-5 5M21 9H9a5.5 5.5 0 0 0 0 11h5",
  first: "M5 5v14M18 5l-7 7 7 7",
  back: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  last: "M19 5v14M6 5l7 7-7 7",
  run: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  clockwise: "M4 11h9v9H4zM9 5h5a5 5 0 0 1 5 5v4M16 11l3 3 3-3",
  anticlockwise: "M11 11h9v9h-9zM15 5h-5a5 5 0 0 0-5 5v4M8 11l-3 3-3-3",
  play: "M3 17a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0M6.5 13V7H20M16 3l4 4-4 4",
  solve: "M9 21h6M9 17h6c0-3 3.5-4 3.5-8a6.5 6.5 0 0 0-13 0c0 4 3.5 5 3.5 8",
  board: "M4 4h16v16H4zM12 4v16M4 12h16",
  night: "M6 3h12M6 21h12M7.5 3c0 7 9 11 9 18M16.5 3c0 7-9 11-9 18",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  photo: "M3 7h4l2-3h6l2 3h4v13H3zM8.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 4h4v6h-4zM7 14h4v6H7z",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  levels: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  tick: "m5 13 5 5 9-11",
  star: "m12 3 2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.2-5.6 3.2 1.2-6.4L3 9.7l6.2-.8z",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  zoom: "M3 10a7 7 0 1 0 14 0 7 7 0 0 0-14 0M15 15l6 6M10 7v6M7 10h6",
  whole: "M3 10a7 7 0 1 0 14 0 7 7 0 0 0-14 0M15 15l6 6M7 10h6",
  minus: "M5 12h14",
};

/** @param {string} name */
export const icon = (name) =>
  h(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: PATHS[name] }),
  );
