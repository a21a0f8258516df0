// What Python sends the card table. widgets/model/viewer/scene.py makes it.

export interface Scene {
  board: Board | null;
  problem: string;
  largestUpload: number;
}

export interface Board {
  place: number;
  count: number;
  /** Empty if there are too many boards to list. */
  titles: string[];
  title: string;
  facts: string[];
  contract: string;
  standing: string[];
  roles: { role: string; label: string }[];
  role: string;
  answers: boolean;
  hands: Hand[];
  trick: { seat: string; name: string; lost: boolean }[];
  status: [string, string];
  remark: { text: string; costly: boolean } | null;
  can: Record<"back" | "forward" | "best" | "mistake" | "return", boolean>;
  solved: TrickTable | null;
  auction: Auction | null;
  tricks: Tricks | null;
  mistakes: { played: number; text: string }[] | null;
  traveller: Traveller | null;
  notes: string[];
}

export interface Hand {
  seat: string;
  player: string;
  part: string;
  points: string;
  dealer: boolean;
  vulnerable: boolean;
  turn: boolean;
  hidden: boolean;
  backs: number;
  suits: { symbol: string; cards: Card[] }[];
}

export interface Card {
  code: string;
  name: string;
  gone?: boolean;
  legal?: boolean;
  mark?: string;
  best?: boolean;
  /** It comes next in the line. */
  next?: boolean;
}

export interface TrickTable {
  strains: string[];
  rows: {
    seat: string;
    cells: { target: string; label: string; tricks: number; makes: boolean; chosen: boolean }[];
  }[];
  par: string[];
}

export interface Auction {
  seats: string[];
  blanks: number;
  /** An alert with no explanation is empty text. */
  calls: { call: string; alert: string | null }[];
}

export interface Tricks {
  title: string;
  seats: string[];
  played: number;
  rows: ({ name: string; played: number; led: boolean; won: boolean; cost: number } | null)[][];
}

export interface Traveller {
  columns: string[];
  rows: string[][];
  chosen: number;
}

/** Ask Python to do one of the `ACTIONS` in widgets/model/viewer/controller.py. */
export type Act = (action: string, ...values: unknown[]) => void;
