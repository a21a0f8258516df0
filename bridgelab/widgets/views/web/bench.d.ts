// What Python sends the Workbench. widgets/model/workbench/ makes it.

export type Path = (string | number)[];

/** What each part of the page is drawn from, and how it answers the user. */
export interface Bench extends Scene {
  menus: Menus;
  /** Names this view of the widget, which may have several. */
  id: string;
  act(action: string, ...values: unknown[]): void;
  edit(path: Path, value: unknown): void;
  upload(file: File, action: string, ...values: unknown[]): void;
  /** What only this view knows, such as which panels are open. */
  local: Record<string, string | number | boolean | undefined>;
  remember(name: string, value: string | number | boolean): void;
}

export interface Scene {
  /** As in a set-up's file. */
  // biome-ignore lint/suspicious/noExplicitAny: controls reach its fields by path, and Python checks them
  setup: Record<string, any>;
  /** `null` for a hand, or an auction, that cannot be read. */
  hands: Record<string, { cards: string[]; count: number; points: number } | null>;
  auction: Auction | null;
  contract: { text: string; declarer: string; dummy: string; leader: string };
  feedback: Feedback;
  refused: Messages;
  /** Whether the user has tried to run without something that is needed. */
  insists: boolean;
  code: string;
  runs: RunSummary[];
  shown: Run | null;
  before: Run | null;
  viewing: string;
  notice: string;
  problem: string;
  touched: boolean;
  ticket: string;
}

/** By the path of a field, with dots between its steps. */
export type Messages = Record<string, string>;

export interface Auction {
  dealer: string;
  calls: Call[];
  legal: string[];
  /** With its suit symbol; empty until the auction is over. */
  contract: string;
  hasBid: boolean;
}

export interface Call {
  seat: string;
  text: string;
  key: string;
}

export interface Feedback {
  pending: boolean;
  english: string[];
  odds: string[];
  samples: Sample[];
  warnings: string[];
  readings: Record<string, Reading | undefined>;
  wrong: Messages;
  missing: Messages;
  doubts: Messages;
  scripts: { title: string; text: string; problem: string }[];
}

export interface Sample {
  title: string;
  /** From North, clockwise. */
  hands: { suits: string[]; points: number }[];
}

export interface Reading {
  name: string;
  source: string;
  shows: string;
  denies: string;
  soFar: string;
}

export interface RunSummary {
  number: number;
  asked: string;
  headline: string;
  going: boolean;
}

export interface Run extends RunSummary {
  /** Whether it is of the entries as they now stand. */
  current: boolean;
  answer: Answer | null;
}

export interface Answer {
  headline: string;
  notes: string[];
  headings: string[];
  bars: Bar[];
  method: string;
  report: string;
  english: string[];
  status: string;
  more: string;
  hasDeals: boolean;
}

export interface Bar {
  label: string;
  share: number;
  text: string;
  selection: string | null;
  strong: boolean;
  figure: string;
  aside: string;
  mark: string;
}

export type Choices = Record<string, string>;

export interface Menus {
  questions: Record<string, { title: string; button: string; advice: string }>;
  presets: Choices;
  presetArguments: Record<string, string[]>;
  systems: Choices;
  shapes: Choices;
  qualities: Choices;
  measures: Choices;
  formats: Choices;
  blankKind: object;
  blankTopic: object;
  mostKinds: number;
  mostChoices: number;
  largestUpload: number;
}
