// The bidding box, what each call was taken to mean, and the contract.

import {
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
  uploader,
} from "./bench-controls.js";
import { button, classes, h, withSuits } from "./dom.js";

/** @import { Auction, Bench, Call, Choices, Path } from "./bench.d.ts" */

const LEVELS = [..."1234567"];
const STRAINS = [...Object.entries(SUITS).reverse(), ["NT", "NT"]];
const COLUMNS = [..."WNES"];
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
  const pickers = Object.keys(SIDES).map((side) => systemPicker(bench, side));
  return row(bench, [["systems"]], h("div", { class: "wb-row wb-wrap" }, pickers));
}

/**
 * A menu of the shipped systems and of either side's own file, and a button to upload one.
 * @param {Bench} bench
 * @param {string} side
 */
function systemPicker(bench, side) {
  const path = ["systems", side];
  /** @type {Record<string, string | {name: string, text: string}>} */
  const chosen = bench.setup.systems;
  const own = chosen[side];
  // A file is listed under the side that has it, and only once if both have.
  const files = Object.entries(chosen).flatMap(([key, system]) =>
    typeof system === "string" || (key !== side && JSON.stringify(system) === JSON.stringify(own))
      ? []
      : [[key, system.name]],
  );
  const picker = menu(
    typeof own === "string" ? own : side,
    [...Object.entries(bench.menus.systems), ...files],
    (key) => bench.edit(path, chosen[key] ?? key),
    named(bench, path, `${SIDES[side]}'s system`),
  );
  const props = { accept: ".txt", "aria-label": `Upload a system for ${SIDES[side]}` };
  return h(
    "span",
    { class: "wb-row wb-system" },
    labelled(`${[...side].join("-")} play`, picker),
    uploader(bench, "File…", props, "upload_system", side),
  );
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
  const settled = bidding?.contract;
  /** @type {string} */
  const shown = settled || setup.contract || current.text;
  const follow = () => bench.edit(["contract"], "");
  return h(
    "section",
    { class: "wb-section" },
    row(
      bench,
      [["contract"]],
      h("h3", {}, "Contract"),
      settled
        ? h("b", {}, withSuits(settled))
        : contractPicker(bench, ["contract"], shown, "Contract", false),
      shown !== "Pass" && h("span", { class: "bl-faint" }, `${SEATS[current.leader]} leads`),
      !settled && bidding?.hasBid && setup.contract && link("Follow the auction", follow),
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
