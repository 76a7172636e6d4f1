// The players, with their bids and scores.

import { isAtNight } from "../../app/history.js";
import { kept, notify } from "../../app/state.js";
import { isInRound, standingBid } from "../../game/night.js";
import { counted } from "../../game/words.js";
import { entryForm, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { bid } from "./actions.js";

/** @param {string} name */
function add(name) {
  const { players } = kept.night;
  if (!name) return "Type a name.";
  if (players.some((player) => player.name === name)) return "That name is taken.";
  players.push({ name, score: 0 });
  return undefined;
}

/** @param {Player} player */
function remove({ name }) {
  kept.night.players = kept.night.players.filter((other) => other.name !== name);
  notify(`${name} has left.`, { label: "Undo", act: () => add(name) });
}

export const newPlayer = () =>
  entryForm({ "aria-label": "New player", placeholder: "New player", maxlength: 24 }, "Add", add);

/** What can be done for a player now. @param {Player} player */
function controls(player) {
  const { night } = kept;
  const { name } = player;
  const score = (/** @type {number} */ more) => () => {
    player.score += more;
  };
  if (night.phase === "setup") {
    return iconButton("close", `Remove ${name}`, () => remove(player));
  }
  if (!isAtNight()) return null;
  if (night.phase === "bidding") {
    const input = { type: "number", inputmode: "numeric", min: 1, max: 999, placeholder: "moves" };
    return entryForm({ ...input, "aria-label": `${name}'s bid` }, "Bid", (text) =>
      bid(name, +text),
    );
  }
  return (
    night.phase === "between" && [
      player.score || night.players.length === 1
        ? iconButton("minus", `A chip less for ${name}`, score(-1), {
            off: !player.score,
            kind: "quiet",
          })
        : iconButton("close", `Remove ${name}`, () => remove(player), { kind: "quiet" }),
      iconButton("plus", `A chip more for ${name}`, score(1), { kind: "quiet" }),
    ]
  );
}

export function playerList() {
  const { night } = kept;
  const isRound = isInRound(night);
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
