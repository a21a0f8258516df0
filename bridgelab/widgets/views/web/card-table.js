// The card table. It draws the scene that Python sends, and sends back what the user does.

import { button, classes, draw, fileButton, h, withSuits } from "./dom.js";
import { felt } from "./felt.js";
import { DEAL_FILES, Messenger, widgetRoot } from "./host.js";
import { panels } from "./panels.js";

/** @import { Model } from "./host.js" */
/** @import { Act, Board, Scene } from "./scene.d.ts" */

const ALL_CARDS = 52;

/**
 * The buttons under the table: a name, a face, a key, what must be possible, and the action.
 * @type {[string, string, string, keyof Board["can"], string, ...number[]][]}
 */
const STEPS = [
  ["Back to the start", "|‹", "Home", "back", "go_to", 0],
  ["Back a trick", "«", "ArrowUp", "back", "step_tricks", -1],
  ["Back a card, or undo", "‹ Back", "ArrowLeft", "back", "step_cards", -1],
  ["On a card, or redo", "Next ›", "ArrowRight", "forward", "step_cards", 1],
  ["On a trick", "»", "ArrowDown", "forward", "step_tricks", 1],
  ["On to the end", "›|", "End", "forward", "go_to", ALL_CARDS],
  ["Play best", "Play best", "b", "best", "play_best"],
  ["Next mistake", "Next mistake", "m", "mistake", "go_to_next_mistake"],
  ["Back to the record", "Back to the record", "r", "return", "return_to_record"],
];

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const python = new Messenger(model);
  /** @type {Act} */
  const act = (action, ...values) => python.send(action, values);
  const root = widgetRoot("bl-card-table", "Card table", {
    ...Object.fromEntries(STEPS.map(([, , key, , ...action]) => [key, () => act(...action)])),
    PageUp: () => act("step_boards", -1),
    PageDown: () => act("step_boards", 1),
  });
  const page = document.createElement("div");
  let playsByKeyboard = false;

  /** @param {File[]} files */
  async function upload(files) {
    const contents = await python.contents(files, model.get("_scene").largestUpload);
    const names = files.map((file) => file.name);
    if (contents) python.send("open_files", names, contents);
  }

  function redraw() {
    /** @type {Scene} */
    const { board, problem } = model.get("_scene");
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    // Whoever plays by keyboard gets the next card that can be played, as soon as there is one.
    if (focused !== root) playsByKeyboard = Boolean(focused?.matches(".ct-card:focus-visible"));
    python.report(problem);
    draw(page, board ? table(board, act, upload) : [invitation(upload)]);
    if (
      focused &&
      (!focused.isConnected || focused.matches(".bl-widget, .ct-card:not(.ct-legal)"))
    ) {
      const card = playsByKeyboard && root.querySelector(".ct-legal");
      (card instanceof HTMLElement ? card : root).focus({ preventScroll: true });
    }
  }

  root.append(python.element, page);
  el.append(root);
  model.on("change:_scene", redraw);
  redraw();
  return () => model.off("change:_scene", redraw);
}

/**
 * @param {Board} board
 * @param {Act} act
 * @param {(files: File[]) => void} upload
 */
function table(board, act, upload) {
  const play = h("div", { class: "ct-play" }, felt(board, act), steps(board, act), status(board));
  return [
    h("div", { class: "ct-bar" }, boardChooser(board, act), options(board, act), opener(upload)),
    h("div", { class: "ct-body" }, play, panels(board, act)),
  ];
}

/**
 * @param {Board} board
 * @param {Act} act
 */
function boardChooser({ place, count, titles }, act) {
  const props = {
    "aria-label": "Board",
    value: place + 1,
    onchange: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      act("turn_to", Math.trunc(Number(target.value)) - 1),
  };
  const listed = titles.map((title, at) => h("option", { value: at + 1 }, title));
  return h(
    "div",
    { class: "ct-group" },
    button("‹", place > 0, () => act("step_boards", -1), named("Previous board", "PageUp")),
    titles.length ? h("select", props, listed) : h("input", { type: "number", ...props }),
    button("›", place < count - 1, () => act("step_boards", 1), named("Next board", "PageDown")),
    h("span", { class: "bl-faint" }, `${place + 1} of ${count.toLocaleString("en")}`),
  );
}

/**
 * @param {Board} board
 * @param {Act} act
 */
function options({ contract, roles, role, answers }, act) {
  /** @typedef {{target: HTMLInputElement, key: string}} FieldEvent */
  const typed = h("input", {
    type: "text",
    placeholder: contract,
    title: "Type a contract, such as 4H or 3NTX by S, and press Enter",
    spellcheck: "false",
    // The box is emptied, and its hint is the contract in force, so the two cannot disagree.
    onchange: (/** @type {FieldEvent} */ { target }) => {
      act("type_contract", target.value);
      target.value = "";
    },
  });
  const chosen = h(
    "select",
    { value: role, onchange: (/** @type {FieldEvent} */ e) => act("choose_role", e.target.value) },
    roles.map((one) => h("option", { value: one.role }, one.label)),
  );
  const ticked = h("input", {
    type: "checkbox",
    checked: answers,
    onchange: (/** @type {FieldEvent} */ e) => act("show_answers", e.target.checked),
  });
  return [
    h("label", { class: "ct-group" }, "Contract", typed),
    h("label", { class: "ct-group" }, "You play", chosen),
    h("label", { class: "ct-group" }, ticked, "Answers"),
  ];
}

/** @param {(files: File[]) => void} upload */
function opener(upload) {
  return fileButton("Open a file…", upload, { multiple: true, accept: DEAL_FILES });
}

/** @param {(files: File[]) => void} upload */
function invitation(upload) {
  return h(
    "div",
    { class: "ct-felt ct-empty" },
    h("b", {}, "Replay your boards, and see which cards cost"),
    h(
      "div",
      {},
      "Choose one or more files: PBN from your club, LIN from Bridge Base Online, or CSV.",
    ),
    opener(upload),
  );
}

/**
 * @param {Board} board
 * @param {Act} act
 */
function steps({ can }, act) {
  const buttons = STEPS.map(
    ([name, face, key, needs, ...action]) =>
      (needs !== "return" || can.return) &&
      button(face, can[needs], () => act(...action), named(name, key)),
  );
  return h("div", { class: "ct-steps" }, buttons);
}

/** @param {Board} board */
function status({ status: [turn, outlook], remark }) {
  return h(
    "div",
    { class: "ct-status", role: "status" },
    h("div", {}, h("b", {}, withSuits(turn)), " ", outlook),
    remark && h("div", { class: classes({ "ct-costly": remark.costly }) }, withSuits(remark.text)),
  );
}

/**
 * @param {string} name
 * @param {string} key
 */
function named(name, key) {
  return { "aria-label": name, title: `${name} (key: ${key.replace("Arrow", "")})` };
}

export default { render };
