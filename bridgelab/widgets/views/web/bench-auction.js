// The bidding box, what each call was taken to mean, and the contract.

import {
  choice,
  keypad,
  labelled,
  link,
  menu,
  named,
  panel,
  row,
  SEATS,
  SIDES,
  SUITS,
  section,
  text,
} from "./bench-controls.js";
import { button, classes, h, withSuits } from "./dom.js";

/** @import { Auction, Bench, Call, Choices, Path } from "./bench.d.ts" */

const LEVELS = [..."1234567"];
const STRAINS = [...Object.entries(SUITS).reverse(), ["NT", "NT"]];
const COLUMNS = [..."WNES"];
const SYSTEMS = { standard: "Standard", acol: "Acol" };
/** @type {Choices} */
const SOURCES = { guess: "a guess", none: "not read", given: "your meaning" };

/**
 * @param {Bench} bench
 * @param {boolean} isCentral Whether the question usually has an auction, so the box starts open.
 */
export function auction(bench, isCentral) {
  const hasCalls = Boolean(bench.setup.auction.trim());
  const [isOpen, opener] = panel(bench, `auction ${bench.setup.question}`, isCentral || hasCalls);
  const calls = bench.auction?.calls ?? [];
  const isShown = isOpen || hasCalls;
  return section(
    "The auction",
    isShown ? dealer(bench) : opener("Open the bidding box", { class: "wb-link" }),
    isShown && [
      h(
        "div",
        { class: "wb-bidding" },
        biddingBox(bench),
        h(
          "div",
          { class: "wb-stack" },
          diagram(bench.auction),
          text(bench, ["auction"], "Calls", "Or type: 1N-3N"),
        ),
      ),
      row(bench, [["auction"]]),
      h(
        "div",
        { class: "wb-meanings" },
        calls.map((call, place) => meaning(bench, call, place)),
      ),
      systems(bench),
    ],
  );
}

/** @param {Bench} bench */
export function dealer(bench) {
  const rotates = !bench.setup.auction.trim() && !["lead", "lesson"].includes(bench.setup.question);
  const choices = { "": rotates ? "Any" : "South", ...SEATS };
  const options = Object.entries(choices).filter(([key]) => rotates || key);
  const value = bench.setup.dealer || (rotates ? "" : "S");
  const choose = (/** @type {string} */ seat) => bench.edit(["dealer"], seat);
  return labelled("Dealer", menu(value, options, choose, { "aria-label": "Dealer" }));
}

/** @param {Bench} bench */
export function systems(bench) {
  const menus = Object.entries(SIDES).map(([side, name]) =>
    labelled(
      `${[...side].join("-")} play`,
      choice(bench, ["systems", side], `${name}'s system`, SYSTEMS),
    ),
  );
  return row(bench, [], menus);
}

/** @param {Bench} bench */
function biddingBox(bench) {
  const legal = bench.auction?.legal ?? [];
  /** @type {(call: string, face: string) => import("./bench-controls.js").Key} */
  const key = (call, face) => ({
    face,
    name: face,
    usable: legal.includes(call),
    press: () => bench.act("call", call),
  });
  const bids = STRAINS.map(([strain, symbol]) =>
    LEVELS.map((level) => key(level + strain, level + symbol)),
  );
  /** @type {(call: string, face: string, usable?: boolean) => import("./dom.js").Part} */
  const other = (call, face, usable = legal.includes(call)) =>
    button(face, usable, () => bench.act("call", call), { class: `bl-button wb-call-${call}` });
  return h(
    "div",
    { class: "wb-box" },
    keypad("Bidding box", bids),
    h(
      "div",
      { class: "wb-row" },
      other("Pass", "Pass"),
      other("X", "X"),
      other("XX", "XX"),
      other("AP", "All pass", legal.length > 0),
      button("⌫", Boolean(bench.auction?.calls.length), () => bench.act("take_back_call"), {
        "aria-label": "Take back a call",
        title: "Take back a call",
      }),
    ),
  );
}

/** @param {Auction | null} bidding */
function diagram(bidding) {
  const gaps = Array(COLUMNS.indexOf(bidding?.dealer ?? "W")).fill(h("span", {}));
  return h(
    "div",
    { class: "wb-diagram" },
    COLUMNS.map((seat) => h("span", { class: "wb-column" }, SEATS[seat])),
    gaps,
    bidding?.calls.map(({ text }) => h("span", {}, withSuits(text))),
    Boolean(bidding?.legal.length) && h("span", { class: "wb-turn" }, "?"),
  );
}

/**
 * @param {Bench} bench
 * @param {Call} call
 * @param {number} place
 */
function meaning(bench, { seat, text: face, key }, place) {
  const reading = bench.feedback.readings[key];
  const path = ["meanings", key];
  const own = bench.setup.meanings[key];
  const { [key]: _, ...others } = bench.setup.meanings;
  const source = SOURCES[reading?.source ?? ""];
  const aside = [reading?.name, reading?.denies && `denies ${reading.denies}`]
    .filter(Boolean)
    .join("; ");
  const limits = reading ? reading.soFar || "any hand" : "";
  return h(
    "div",
    {},
    row(
      bench,
      [path],
      h(
        "span",
        { class: "wb-called" },
        h("span", { class: "bl-faint" }, seat),
        h("b", {}, withSuits(face)),
      ),
      text(bench, path, `Meaning of call ${place + 1}, ${face}`, limits, {
        value: own ?? reading?.shows ?? "",
        title: [reading?.shows, aside, `The hand so far: ${limits}`].filter(Boolean).join("\n"),
      }),
      source &&
        h(
          "span",
          { class: classes({ "wb-tag": true, "wb-doubtful": reading?.source !== "given" }) },
          source,
        ),
      own !== undefined && link("Reset", () => bench.edit(["meanings"], others)),
    ),
    aside && h("p", { class: "wb-aside" }, withSuits(aside)),
  );
}

/**
 * The contract, which a finished auction settles. Otherwise it is picked.
 * @param {Bench} bench
 */
export function contract(bench) {
  const { auction: bidding, contract: current, setup } = bench;
  const isSettled = bidding?.legal.length === 0;
  /** @type {string} */
  const shown = isSettled ? current.text : setup.contract || current.text;
  const symbols = shown.replace(/^(\d)([SHDC])/, (_, level, suit) => level + SUITS[suit]);
  const follow = () => bench.edit(["contract"], "");
  return h(
    "section",
    { class: "wb-section" },
    row(
      bench,
      [["contract"]],
      h("h3", {}, "Contract"),
      isSettled
        ? h("b", {}, withSuits(symbols))
        : contractPicker(bench, ["contract"], shown, "Contract", false),
      shown !== "Pass" && h("span", { class: "bl-faint" }, `${SEATS[current.leader]} leads`),
      !isSettled && bidding?.hasBid && setup.contract && link("Follow the auction", follow),
    ),
  );
}

/**
 * Menus for the level, the strain, any double and the declarer.
 * @param {Bench} bench
 * @param {Path} path
 * @param {string} value Such as "4SX by N".
 * @param {string} label
 * @param {boolean} mayPass
 */
export function contractPicker(bench, path, value, label, mayPass) {
  const isPass = value === "Pass";
  const parts = /^(\d)(NT|[SHDC])(X*)(?: by (.))?$/.exec(value)?.slice(1) ?? [
    isPass ? value : "",
    "",
    "",
    "",
  ];
  /** @type {(place: number, name: string, options: string[][]) => import("./dom.js").Part} */
  const part = (place, name, options) => {
    const choose = (/** @type {string} */ picked) => {
      const [level, strain, doubled, seat] = parts.map((old, at) => (at === place ? picked : old));
      bench.edit(
        path,
        level === "Pass" ? level : `${level || 3}${strain || "NT"}${doubled} by ${seat || "S"}`,
      );
    };
    return menu(parts[place] ?? "", options, choose, named(bench, path, `${label}: ${name}`));
  };
  const levels = [...LEVELS, ...(mayPass ? ["Pass"] : [])].map((level) => [level, level]);
  const doubles = ["", "X", "XX"].map((double) => [double, double || "–"]);
  return h(
    "span",
    { class: "wb-row wb-contract" },
    part(0, "level", levels),
    !isPass && [
      part(1, "strain", STRAINS),
      part(2, "doubled", doubles),
      "by",
      part(3, "declarer", Object.entries(SEATS)),
    ],
  );
}
