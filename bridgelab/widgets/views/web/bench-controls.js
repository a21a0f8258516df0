// The Workbench's controls. Each is tied to a field of the set-up, and shows that field's mistake.

import { button, classes, fileButton, h, isRed, withSuits } from "./dom.js";

/** @import { Child, Props } from "./dom.js" */
/** @import { Bench, Choices, Path } from "./bench.d.ts" */

/** @type {Choices} */
export const SEATS = { N: "North", E: "East", S: "South", W: "West" };
/** @type {Choices} */
export const SIDES = { NS: "North-South", EW: "East-West" };
/** @type {Choices} */
export const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/**
 * @param {Bench} bench
 * @param {Path} path
 * @returns {any}
 */
export function valueAt(bench, path) {
  return path.reduce((part, step) => part[step], bench.setup);
}

/**
 * The mistakes that are to be marked, by field. What is missing counts once Run has been pressed.
 * @param {Bench} bench
 */
export function mistakes({ feedback, refused, insists }) {
  return { ...feedback.wrong, ...(insists ? feedback.missing : {}), ...refused };
}

/**
 * The attributes that name a control and mark it as wrong.
 * @param {Bench} bench
 * @param {Path} path
 * @param {string} label
 * @returns {Props}
 */
export function named(bench, path, label) {
  const field = path.join(".");
  const mistake = mistakes(bench)[field];
  return {
    "aria-label": label,
    "aria-invalid": mistake && "true",
    "aria-description": mistake,
    "data-field": field,
  };
}

/**
 * Controls in a row, and under them the mistakes of the fields at or below some paths.
 * @param {Bench} bench
 * @param {Path[]} paths
 * @param {Child[]} controls
 */
export function row(bench, paths, ...controls) {
  const isHere = (/** @type {string} */ field) =>
    paths.some((path) => `${field}.`.startsWith(`${path.join(".")}.`));
  const found = Object.entries(mistakes(bench)).filter(([field]) => isHere(field));
  return h(
    "div",
    {},
    h("div", { class: "wb-row" }, controls),
    [...new Set(found.map(([, message]) => message))].map(mistakeNote),
  );
}

/** @param {string} message */
export function mistakeNote(message) {
  return h("p", { class: "wb-mistake" }, withSuits(message));
}

/**
 * @param {Bench} bench
 * @param {Path} path
 * @param {string} label
 * @param {string} placeholder
 * @param {Props} [props]
 */
export function text(bench, path, label, placeholder, props = {}) {
  return h("input", {
    type: "text",
    placeholder,
    spellcheck: "false",
    autocomplete: "off",
    value: valueAt(bench, path),
    oninput: (event) => bench.edit(path, event.target.value),
    ...named(bench, path, label),
    ...props,
  });
}

/**
 * A whole number. With a placeholder, it may be left blank.
 * @param {Bench} bench
 * @param {Path} path
 * @param {string} label
 * @param {string} [placeholder]
 */
export function number(bench, path, label, placeholder) {
  return h("input", {
    type: "number",
    min: 0,
    placeholder,
    value: valueAt(bench, path) ?? "",
    onchange: ({ target }) => bench.edit(path, target.value ? Number(target.value) : null),
    ...named(bench, path, label),
  });
}

/**
 * @param {Bench} bench
 * @param {Path} path
 * @param {string} label
 * @param {Choices} choices
 */
export function choice(bench, path, label, choices) {
  const value = valueAt(bench, path);
  const choose = (/** @type {string} */ key) =>
    bench.edit(path, typeof value === "number" ? Number(key) : key);
  return menu(String(value), Object.entries(choices), choose, named(bench, path, label));
}

/**
 * @param {string} value
 * @param {string[][]} options Each is a value and its words.
 * @param {(value: string) => void} choose
 * @param {Props} props
 */
export function menu(value, options, choose, props) {
  return h(
    "select",
    { value, onchange: (event) => choose(event.target.value), ...props },
    options.map(([key, words]) => h("option", { value: key }, words)),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function tick(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, onchange: (e) => change(e.target.checked) });
  return h("label", { class: "wb-tick" }, box, label);
}

/**
 * @param {Child} words
 * @param {Child} control
 */
export function labelled(words, control) {
  return h("label", { class: "wb-labelled" }, h("span", {}, words), control);
}

/**
 * A button that looks like a link.
 * @param {Child} label
 * @param {() => void} action
 * @param {Props} [props]
 */
export function link(label, action, props = {}) {
  return button(label, true, action, { class: "wb-link", ...props });
}

/**
 * A button that sends a file to Python, after the action's own values.
 * @param {Bench} bench
 * @param {string} label
 * @param {Props} props
 * @param {[string, ...unknown[]]} action
 */
export function uploader(bench, label, props, ...action) {
  return fileButton(label, ([file]) => bench.upload(file, ...action), props);
}

/**
 * Whether a panel is open: as the user left it, or else as is `usual`.
 * @param {Bench} bench
 * @param {string} name
 * @param {boolean} usual
 * @returns {[boolean, (label: Child, props?: Props) => Child]} Also, what makes its button.
 */
export function panel(bench, name, usual) {
  if (usual) bench.local[name] ??= true; // it must not close by itself as its fields are emptied
  const isOpen = Boolean(bench.local[name]);
  const flip = () => bench.remember(name, !isOpen);
  const state = { "aria-expanded": String(isOpen) };
  return [isOpen, (label, props) => button(label, true, flip, { ...state, ...props })];
}

/**
 * @param {Child} title
 * @param {Child} tools
 * @param {Child[]} content
 */
export function section(title, tools, ...content) {
  const heading = h("div", { class: "wb-heading" }, h("h3", {}, title), tools);
  return h("section", { class: "wb-section" }, heading, content);
}

/**
 * @typedef {object} Key
 * @property {string} face
 * @property {string} name
 * @property {boolean} usable
 * @property {() => void} press
 * @property {boolean} [pressed]
 */

/**
 * A grid of buttons that is one stop for Tab. The arrow keys move within it.
 * @param {string} label
 * @param {Key[][]} rows
 */
export function keypad(label, rows) {
  const width = rows[0].length;
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width };
  /** @param {KeyboardEvent & {currentTarget: HTMLElement, target: HTMLButtonElement}} event */
  function move(event) {
    if (!(event.key in steps)) return;
    event.preventDefault();
    const keys = [...event.currentTarget.querySelectorAll("button")];
    keys[keys.indexOf(event.target) + steps[event.key]]?.focus();
  }
  const keys = rows.flat().map(({ face, name, usable, press, pressed }, place) =>
    button(withSuits(face), usable, press, {
      class: classes({ "wb-key": true, "bl-red": isRed(name) && pressed !== undefined }),
      "aria-label": name,
      "aria-pressed": pressed === undefined ? undefined : String(pressed),
      tabindex: place ? -1 : 0,
    }),
  );
  const style = `grid-template-columns: repeat(${width}, 1fr)`;
  const props = { class: "wb-keypad", role: "group", "aria-label": label, style, onkeydown: move };
  return h("div", props, keys);
}

/**
 * A list of the set-up, with a button to remove each item and one to add another.
 * @param {Bench} bench
 * @param {string} name
 * @param {string} noun
 * @param {unknown} blank
 * @param {(place: number, remover: Child) => Child} item
 */
export function list(bench, name, noun, blank, item) {
  /** @type {unknown[]} */
  const items = bench.setup[name];
  const remover = (/** @type {number} */ place) =>
    button("×", items.length > 1, () => bench.edit([name], without(items, place)), {
      "aria-label": `Remove ${noun} ${place + 1}`,
    });
  const add = () => bench.edit([name], [...items, blank]);
  return [
    h(
      "div",
      { class: "wb-stack" },
      items.map((_, place) => item(place, remover(place))),
    ),
    items.length < bench.menus.mostChoices && link(`Add a ${noun}`, add),
  ];
}

/**
 * @param {unknown[]} items
 * @param {number} place
 */
export function without(items, place) {
  return items.filter((_, at) => at !== place);
}
