// Draws a description of a page onto the page. Elements that stay are updated in place, so that
// the focus, an open menu and half-typed text all survive. Text is only ever set as text.

/**
 * Attributes by name; `true` and `false` set and remove one. A name that starts with "on" takes a
 * listener. `value` and `checked` are set only when they change, so as not to undo the user's input.
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Props
 */
/** @typedef {{tag: string, props: Props, children: (Part | string)[]}} Part */
/** @typedef {Part | string | number | false | null | undefined | Child[]} Child */

/** @type {WeakMap<Element, Props>} */
const drawnWith = new WeakMap();

/**
 * Describe an element. A child that is false or missing keeps its place as empty text, so that
 * its neighbours are not drawn afresh when it comes and goes.
 * @param {string} tag
 * @param {Props} props
 * @param {Child[]} children
 * @returns {Part}
 */
export function h(tag, props, ...children) {
  return { tag, props, children: flattened(children) };
}

/**
 * Make an element's content match a description.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function draw(parent, children) {
  const parts = flattened(children);
  for (const extra of [...parent.childNodes].slice(parts.length)) extra.remove();
  parts.forEach((part, place) => {
    const old = parent.childNodes[place];
    const node = typeof part === "string" ? text(old, part) : element(old, part);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
}

/**
 * Join the names whose values are true, for `class`.
 * @param {Record<string, unknown>} names
 */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/** @param {string} card Its name, with a suit symbol. */
export function isRed(card) {
  return /[♥♦]/.test(card);
}

/**
 * Text with its heart and diamond symbols in red.
 * @param {string} words
 */
export function withSuits(words) {
  return words
    .split(/([♥♦])/)
    .map((piece, place) => (place % 2 ? h("span", { class: "bl-red" }, piece) : piece));
}

/**
 * A button that keeps the focus while it cannot be used, which a disabled one would drop.
 * @param {Child} label
 * @param {boolean} usable
 * @param {() => void} action
 * @param {Props} [props]
 */
export function button(label, usable, action, props = {}) {
  const state = { "aria-disabled": String(!usable), onclick: () => usable && action() };
  return h("button", { type: "button", class: "bl-button", ...state, ...props }, label);
}

/**
 * A button that opens the browser's chooser of files.
 * @param {string} label
 * @param {(files: File[]) => void} use
 * @param {Props} props Of the input, such as `accept`.
 */
export function fileButton(label, use, props) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (target.files?.length) use([...target.files]);
    target.value = ""; // or choosing the same file again would do nothing
  };
  const input = h("input", { type: "file", onchange, ...props });
  return h("label", { class: "bl-button bl-file" }, label, input);
}

/**
 * @param {Child} child
 * @returns {(Part | string)[]}
 */
function flattened(child) {
  if (Array.isArray(child)) return child.flatMap(flattened);
  return [typeof child === "number" ? String(child) : child || ""];
}

/**
 * @param {ChildNode | undefined} old
 * @param {string} words
 */
function text(old, words) {
  return old instanceof Text && old.data === words ? old : new Text(words);
}

/**
 * @param {ChildNode | undefined} old
 * @param {Part} part
 */
function element(old, { tag, props, children }) {
  const node = old instanceof Element && old.localName === tag ? old : document.createElement(tag);
  const before = drawnWith.get(node) ?? {};
  const chosen = node instanceof HTMLSelectElement && node.value;
  draw(node, children); // first, since a menu's value must be one of its options
  // Options are reused in order, so when one comes or goes the chosen one may have become another.
  if (node instanceof HTMLSelectElement && node.value !== chosen) node.value = String(props.value);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name]) continue;
    if (/^(on.*|value|checked)$/.test(name)) Object.assign(node, { [name]: value ?? null });
    else if (value === undefined || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  drawnWith.set(node, props);
  return node;
}
