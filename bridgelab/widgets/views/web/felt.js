// The table itself: four hands round the trick, with the board's facts in the corners.

import { button, classes, h, isRed, withSuits } from "./dom.js";

/** @import { Act, Board, Card, Hand, TrickTable } from "./scene.d.ts" */

/**
 * @param {Board} board
 * @param {Act} act
 */
export function felt(board, act) {
  const leader = board.hands.find(({ turn }) => turn);
  return h(
    "div",
    { class: "ct-felt" },
    corner("ct-facts", board.title, board.facts),
    corner("ct-contract", board.contract, board.standing),
    board.hands.map((held) => hand(held, act)),
    h(
      "div",
      { class: "ct-trick", role: "group", "aria-label": "The trick" },
      !board.trick.length && leader && h("span", {}, `${leader.seat} leads`),
      board.trick.map(({ seat, name, lost }) =>
        h(
          "div",
          {
            class: classes({
              [`ct-played ct-${seat}`]: true,
              "ct-lost": lost,
              "bl-red": isRed(name),
            }),
          },
          h("b", {}, name.slice(1)),
          name[0],
        ),
      ),
    ),
    board.solved && corner("ct-par", board.solved.par[0] ?? "", board.solved.par.slice(1)),
    board.solved && trickTable(board.solved, act),
  );
}

/**
 * @param {string} name
 * @param {string} heading
 * @param {string[]} lines
 */
function corner(name, heading, lines) {
  const rest = lines.map((line) => h("div", {}, withSuits(line)));
  return h("div", { class: `ct-corner ${name}` }, h("b", {}, withSuits(heading)), rest);
}

/**
 * @param {Hand} held
 * @param {Act} act
 */
function hand(held, act) {
  const { seat, hidden } = held;
  const verb = hidden ? "Show" : "Hide";
  const parts = [held.dealer && "dealer", held.vulnerable && "vul", held.part].filter(Boolean);
  const state = { "ct-turn": held.turn, "ct-vulnerable": held.vulnerable };
  return h(
    "section",
    { class: classes({ [`ct-hand ct-${seat}`]: true, ...state }), "aria-label": seat },
    h(
      "header",
      {},
      h("b", {}, seat),
      h("span", { class: "ct-player", title: held.player }, held.player),
      button(verb, true, () => act("toggle_hand", seat), {
        class: "ct-hide",
        "aria-label": `${verb} ${seat}`,
      }),
    ),
    h(
      "div",
      { class: classes({ "ct-cards": true, "ct-closed": !held.suits.length }) },
      held.suits.map(({ symbol, cards }) =>
        h(
          "div",
          { class: classes({ "ct-suit": true, "ct-long": cards.length > 8 }) },
          h("span", { class: "ct-symbol" }, withSuits(symbol)),
          cards.map((one) => card(one, act)),
        ),
      ),
      Array.from({ length: held.backs }, () => h("i", { class: "ct-back" })),
      !(hidden || held.suits.length) && "Unknown",
    ),
    h("footer", {}, h("span", {}, parts.join(" · ")), h("span", {}, held.points)),
  );
}

/**
 * A card that is gone keeps its place, so that a second click cannot land on its neighbour.
 * @param {Card} one
 * @param {Act} act
 */
function card({ code, name, gone, legal, mark, best, next }, act) {
  const state = { "ct-gone": gone, "ct-legal": legal, "ct-best": best, "ct-next": next };
  const said = [name, gone && "played", mark, best && "best", next && "next in the line"];
  const label = said.filter(Boolean).join(", ");
  return button(
    [h("b", {}, name.slice(1)), h("small", {}, mark)],
    Boolean(legal),
    () => act("play_card", code),
    {
      class: classes({ "ct-card": true, "bl-red": isRed(name), ...state }),
      tabindex: legal ? 0 : -1,
      "aria-label": label,
      title: legal && label,
    },
  );
}

/**
 * @param {TrickTable} solved
 * @param {Act} act
 */
function trickTable({ strains, rows }, act) {
  return h(
    "div",
    { class: "ct-solved", role: "group", "aria-label": "Double-dummy tricks" },
    h("div", { class: "ct-caption" }, "Tricks: click one to play it"),
    h("span", {}),
    strains.map((strain) => h("span", {}, withSuits(strain))),
    rows.map(({ seat, cells }) => [
      h("span", {}, seat),
      cells.map(({ target, label, tricks, makes, chosen }) =>
        button(tricks, true, () => act("choose_target", target), {
          class: classes({ "ct-makes": makes }),
          "aria-label": label,
          "aria-pressed": String(chosen),
        }),
      ),
    ]),
  );
}
