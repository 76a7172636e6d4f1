// Describe elements, and bring the document into line with the description. Elements are kept
// where they can be, so focus and typing survive. Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Vnode>} */
const drawn = new WeakMap();

/** An absent child keeps its place as empty text, so its siblings are not rebuilt.
 * @param {Child} child @returns {(Vnode | string)[]} */
function flat(child) {
  if (Array.isArray(child)) return child.flatMap(flat);
  return [typeof child === "number" ? String(child) : child || ""];
}

/** Props are attributes, but for `on...` handlers, CSS properties in `css`, `value`, `checked`,
 * and a `key` that asks for a new element when it changes.
 * @param {string} tag @param {Props} props @param {Child[]} children @returns {Vnode} */
export const h = (tag, props = {}, ...children) => ({ tag, props, children: flat(children) });

/** @param {Element} parent @param {Child} children */
export function patch(parent, children) {
  const wanted = flat(children);
  for (const [i, child] of wanted.entries()) {
    const node = parent.childNodes[i];
    const made = typeof child === "string" ? text(node, child) : element(parent, node, child);
    if (!node) parent.append(made);
    else if (made !== node) node.replaceWith(made);
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node | undefined} node @param {string} data */
function text(node, data) {
  if (!(node instanceof Text)) return new Text(data);
  if (node.data !== data) node.data = data;
  return node;
}

/** @param {Element} parent @param {Node | undefined} node @param {Vnode} vnode */
function element(parent, node, vnode) {
  const { tag, props } = vnode;
  const old = node && drawn.get(node);
  if (node && old === vnode) return node;
  const fits = old?.tag === tag && old.props.key === props.key;
  const space = tag === "svg" ? SVG : parent.namespaceURI;
  const made = /** @type {HTMLElement} */ (fits ? node : document.createElementNS(space, tag));
  const before = fits ? old.props : {};
  patch(made, vnode.children);
  for (const name in { ...before, ...props }) set(made, name, props[name], before[name]);
  drawn.set(made, vnode);
  return made;
}

/** @param {HTMLElement} node @param {string} name @param {unknown} value @param {unknown} old */
function set(node, name, value, old) {
  if (name === "css") {
    for (const key in { ...Object(old), ...Object(value) }) {
      node.style.setProperty(key, Object(value)[key] ?? "");
    }
  } else if (name === "value" && node.localName !== "option") {
    const isTyping = node === document.activeElement && node.localName === "input";
    if (value !== old || !isTyping) Reflect.set(node, name, value ?? "");
  } else if (name === "checked" || name.startsWith("on")) {
    Reflect.set(node, name, value ?? null);
  } else if (value !== old && name !== "key") {
    if (value === undefined || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
}
