// What stands beside the table: the traveller, the auction, the play and the notes.

import { button, classes, h, withSuits } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Act, Auction, Board, Traveller, Tricks } from "./scene.d.ts" */

/**
 * @param {Board} board
 * @param {Act} act
 */
export function panels({ traveller, auction, tricks, mistakes, notes }, act) {
  return h(
    "div",
    { class: "ct-panels" },
    traveller && panel("ct-traveller", "Results", results(traveller, act)),
    auction && panel("ct-auction", "The auction", calls(auction)),
    tricks && panel("ct-tricks", tricks.title, play(tricks, act)),
    mistakes && panel("ct-mistakes", "Cards that cost", costs(mistakes, act)),
    notes.length > 0 && panel("ct-notes", "Notes", withSuits(notes.join("\n"))),
    !(traveller || auction || tricks) &&
      panel("ct-hint", "The play", "Click a card to lead it, and the tricks are listed here."),
  );
}

/**
 * @param {string} name
 * @param {string} title
 * @param {Child} content
 */
function panel(name, title, content) {
  const heading = h("div", { class: "ct-heading" }, title);
  return h("section", { class: name, "aria-label": title }, heading, content);
}

/**
 * @param {Traveller} traveller
 * @param {Act} act
 */
function results({ columns, rows, chosen }, act) {
  const lines = rows.map(([name, ...cells], place) =>
    h(
      "tr",
      { "aria-current": place === chosen && "true", onclick: () => act("choose_table", place) },
      h("td", {}, h("button", { type: "button", title: name }, name)),
      cells.map((cell) => h("td", {}, withSuits(cell))),
    ),
  );
  const heading = columns.map((column) => h("th", {}, column));
  return h("div", { class: "ct-scroll" }, h("table", {}, h("tr", {}, heading), lines));
}

/** @param {Auction} auction */
function calls({ seats, blanks, calls }) {
  const explained = calls.filter(({ alert }) => alert);
  const cells = calls.map((made) =>
    h(
      "span",
      { class: classes({ "ct-alert": made.alert !== null }), title: made.alert || undefined },
      withSuits(made.call),
      made.alert === "" && "!",
      made.alert && h("sup", {}, explained.indexOf(made) + 1),
    ),
  );
  return [
    h(
      "div",
      { class: "ct-calls" },
      seats.map((seat) => h("small", {}, seat)),
      Array.from({ length: blanks }, () => h("span", {})),
      cells,
    ),
    explained.map(({ call, alert }, place) =>
      h("p", {}, h("sup", {}, place + 1), " ", withSuits(`${call}: ${alert}`)),
    ),
  ];
}

/**
 * @param {Tricks} tricks
 * @param {Act} act
 */
function play({ seats, rows, played }, act) {
  const lines = rows.map((row, number) => [
    h("small", {}, number + 1),
    row.map((card) => {
      if (!card) return h("span", {});
      const state = { "ct-led": card.led, "ct-won": card.won, "ct-costly": card.cost };
      const said = [
        card.name,
        card.led && "led",
        card.won && "won",
        card.cost && `cost ${card.cost}`,
      ];
      const label = [withSuits(card.name), card.cost > 0 && h("sup", {}, `-${card.cost}`)];
      return button(label, true, () => act("go_to", card.played), {
        class: classes({ ...state, "ct-ahead": card.played > played }),
        tabindex: -1,
        title: said.filter(Boolean).join(", "),
        "aria-current": card.played === played && "step",
      });
    }),
  ]);
  const heading = ["", ...seats].map((seat) => h("small", {}, seat));
  return h("div", { class: "ct-line" }, heading, lines);
}

/**
 * @param {NonNullable<Board["mistakes"]>} mistakes
 * @param {Act} act
 */
function costs(mistakes, act) {
  if (!mistakes.length) return "None, double dummy.";
  return mistakes.map(({ played, text }) =>
    button(withSuits(text), true, () => act("go_to", played), { class: "" }),
  );
}
