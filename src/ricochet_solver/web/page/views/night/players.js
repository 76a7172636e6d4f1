// The players, with their bids and scores.

import { kept } from "../../app/state.js";
import { standingBid } from "../../game/night.js";
import { counted } from "../../game/words.js";
import { entryForm, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { bid, record } from "./actions.js";

/** @param {string} name */
function add(name) {
  const { players } = kept.night;
  if (!name) return "Type a name.";
  if (players.some((player) => player.name === name)) return "That name is taken.";
  players.push({ name, score: 0 });
  return undefined;
}

export const newPlayer = () =>
  entryForm({ "aria-label": "New player", placeholder: "New player", maxlength: 24 }, "Add", add);

/** What can be done for a player now. @param {Player} player */
function controls(player) {
  const { night } = kept;
  const { name } = player;
  const score = (/** @type {number} */ more) => () =>
    record(() => {
      player.score += more;
    });
  if (night.phase === "setup") {
    return iconButton("close", `Remove ${name}`, () =>
      night.players.splice(night.players.indexOf(player), 1),
    );
  }
  if (night.phase === "bidding") {
    const input = { type: "number", inputmode: "numeric", min: 1, max: 999, placeholder: "moves" };
    return entryForm({ ...input, "aria-label": `${name}'s bid` }, "Bid", (text) =>
      bid(name, +text),
    );
  }
  return (
    night.phase === "between" && [
      iconButton("minus", `A chip less for ${name}`, score(-1), {
        off: !player.score,
        kind: "quiet",
      }),
      iconButton("plus", `A chip more for ${name}`, score(1), { kind: "quiet" }),
    ]
  );
}

export function playerList() {
  const { night } = kept;
  const isRound = night.phase === "bidding" || night.phase === "showing";
  const items = night.players.map((player) => {
    const own = isRound && night.bids.find((other) => other.player === player.name);
    const standing = own && (own.failed ? "failed" : own === standingBid(night) ? "lowest" : "");
    const score = night.phase !== "setup" && h("small", {}, counted(player.score, "chip"));
    return h(
      "li",
      { class: "row", key: player.name },
      h("p", { class: "grow" }, h("b", {}, player.name), score),
      own && h("span", { class: `bid ${standing}` }, `${standing || "bid"} ${own.moves}`),
      controls(player),
    );
  });
  return h("ul", { class: "players", "aria-label": "Players" }, items);
}
