// Buttons, fields and cards. The page is redrawn after each of their handlers.

import { changed } from "../app/state.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {{off?: boolean, pressed?: boolean, label?: string, kind?: string}} Traits */

/** A button that is `off` keeps the focus, which a disabled one would drop.
 * @param {Child} content @param {() => unknown} act @param {Traits} traits */
export const button = (content, act, { off, pressed, label, kind } = {}) =>
  h(
    "button",
    {
      type: "button",
      class: kind,
      title: label,
      "aria-label": label,
      "aria-disabled": off ? "true" : undefined,
      "aria-pressed": pressed?.toString(),
      onclick: (/** @type {MouseEvent} */ { detail, currentTarget }) => {
        // After a click, Space is the page's key, and does not press this button again.
        const clicked = /** @type {HTMLElement} */ (currentTarget);
        if (detail && !clicked.closest("dialog")) clicked.blur();
        if (!off) act();
        changed();
      },
    },
    content,
  );

/** @param {string} name @param {string} label @param {() => unknown} act @param {Traits} traits */
export const iconButton = (name, label, act, traits = {}) =>
  button(icon(name), act, { ...traits, label, kind: `square ${traits.kind ?? ""}` });

/** @param {(input: HTMLInputElement) => unknown} act */
export const onInput = (act) => (/** @type {Event} */ event) => {
  act(/** @type {HTMLInputElement} */ (event.target));
  changed();
};

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} act
 * @param {string} [about] */
export const checkbox = (label, checked, act, about) =>
  h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, onchange: onInput((input) => act(input.checked)) }),
    h("span", {}, label, about && h("small", {}, about)),
  );

/** @param {string} label @param {Vnode} input */
export const field = (label, input) =>
  h("label", { class: "field" }, h("span", {}, label), {
    ...input,
    props: { "aria-label": label, ...input.props },
  });

/** @param {string} label @param {string} value
 * @param {string[][]} choices each a value, and its text if that differs
 * @param {(value: string) => unknown} act */
export const select = (label, value, choices, act) =>
  field(
    label,
    h(
      "select",
      { value, onchange: onInput((input) => act(input.value)) },
      choices.map(([value, text]) => h("option", { value }, text ?? value)),
    ),
  );

/** @param {string} label @param {number | null} value @param {number} min
 * @param {(value: number | null) => unknown} act */
export const numberField = (label, value, min, act) =>
  field(
    label,
    h("input", {
      type: "number",
      inputmode: "numeric",
      min,
      value,
      onchange: onInput((input) => act(input.value ? Number(input.value) : null)),
    }),
  );

/** A form of one input and its button. `act` gives the reason, if it refuses the text.
 * @param {Props} input @param {Child} verb @param {(text: string) => string | undefined} act */
export function entryForm(input, verb, act) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const box = /** @type {HTMLInputElement} */ (form.elements[0]);
    box.setCustomValidity(act(box.value.trim()) ?? "");
    if (box.reportValidity()) form.reset();
    changed();
  };
  const oninput = onInput((box) => box.setCustomValidity(""));
  return h(
    "form",
    { class: "row", onsubmit },
    h("input", { required: true, autocomplete: "off", oninput, ...input }),
    h("button", { type: "submit" }, verb),
  );
}

/** Buttons of which one is chosen. @param {string} label @param {Child} buttons */
export const group = (label, buttons, kind = "segments") =>
  h("div", { class: kind, role: "group", "aria-label": label }, buttons);

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, children);

/** The buttons of the next step, which stay in sight while the panel scrolls. @param {Child[]} children */
export const onward = (...children) => h("div", { class: "row onward" }, children);

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) =>
  h("section", { class: "card" }, title && h("h2", {}, title), children);

/** A line that a screen reader speaks when it changes. @param {Child} text */
export const status = (text, tone = "") =>
  h("p", { class: `status ${tone}`, role: "status" }, text);

/** Words for a screen reader, where the eye gets a picture. @param {string} text */
export const spoken = (text) => h("span", { class: "unseen" }, text);

/** @param {Child} text */
export const aside = (text) => h("p", { class: "aside" }, text);
