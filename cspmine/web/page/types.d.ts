// The shapes that the page's modules share, for the type checker alone. A cell is its index in reading order.

type Row = string | (string | null)[];
type Rows = { rows: Row[] };
type Point = [x: number, y: number];
type Group = { name: string; cells: number[][]; value: string };
type Variant = { tiling?: string; rules?: string[]; graph?: object; groups?: Group[]; facts?: number[][] };
type Order = Variant & { size?: string; mode: string; seed?: string };
type Deal = { order: { size: string; seed: string } | null; caption: string; layout: number[]; start?: number; level?: object };
type Settings = { mines: number | null; left: number | null; torus: boolean; flags: string };
type Board = Rows & Settings & Variant & { deal: Deal | null; uncut?: Row[]; cut?: string[]; doubts?: string[]; [picture: symbol]: Picture };
type GivenBoard = Rows & Partial<Board>;
type Picture = Screenshot & { file: Blob; url: string };
type Draft = { board: Board; selected: number | null; typing: Typing | null };
type Typing = { next: number; run: number; back: Draft };
type Visit = Draft & { replaced: boolean };
type Face = { kind: string; text?: string; tag?: string; label?: string; shade?: number; held?: Held };
type Ring = [name: string, cells: number[]];
type Lit = Partial<Step> & { layout?: number[] };
type Child = Node | string | false | 0 | null | undefined;
type Children = Child | Child[];
type Stop = { text: string; action: "resume" | "retry" | "insist" | null };
type State = typeof import("./state.js").state;

// What the server sends, as the jobs in the folder above build it.

type Progress = { stage: string; share?: number };
type Verdict = { kind: string; headline: string; detail: string };
type Held = (number | "mine")[];
type Chance = { short: string; long: string; precise?: string; shade: number };
type Overlay = { marks?: string; chances?: { table: Chance[]; cells: (number | null)[] } };
type Repair = { cell: number; symbols: string[]; text: string };
type Conflict = { text: string; cells: number[]; total: boolean; minimal: boolean; repairs: Repair[] | null };
type FlagReport = Record<"unproved" | "wrong" | "safe_if", number[]> & { text: string };
type Answer = Overlay & { final: boolean; verdict: Verdict; flags?: FlagReport; conflicts?: Conflict[]; mends?: Repair[] };
type Step = Record<"text" | "technique" | "pattern", string> & Record<"clues" | "groups" | "ruled" | "safe" | "mined", number[]> & {
  letters: [letters: string, cell: number][];
  excerpt: (Rows & { top: number; left: number; boardWidth: number }) | null;
};
type Moves = { steps: Step[]; unlisted?: number; more?: boolean; limit?: string };
type Explanation = { steps: Step[]; layouts?: number[][]; limit?: string };
type Advice = { headline: string; steps: Step[]; paragraphs: string[]; moves: ({ cell: number } & Record<Figure, string | null>)[] };
type Figure = "mine" | "win" | "progress" | "rating" | "clears";
type Screenshot = Rows & { mines: number | null; box: number[]; doubtful: number[][]; cut: string[]; notes: string[] };
type Replay = { layout?: unknown; seed?: string; first_click?: string; undone_fatal?: number }; // the rest is only handed back
type Opening = { board: GivenBoard; deal?: Deal; notes?: string[]; screenshot?: Screenshot; picture?: string; file?: Blob };
type Launch = Opening & { type: "board" | "replay"; launch: string; replay: Replay; move?: number };
type Played = Rows & Variant & { mode: string; mines: number; torus: boolean; result: string | null; layout: number[] | null };
type Game = Played & { hit: number[]; can_undo: boolean; is_level?: boolean; seconds: number; record: Replay };
type Help = Verdict & Overlay & { clues?: number[]; steps?: Step[]; best?: number; reason?: string };
type Course = Played & { changes: Record<number, string>[]; moves: { cell: number; cells: number[]; hit: number[]; marks: boolean }[] };
type Judged = Record<"verdict" | "label" | "text" | "pattern", string> & { number: number; mistake: boolean; matters: boolean; better: number };
type Verdicts = { headline: string; cause: string; summary: string[]; notes: string[]; turning_move: number; moves: Judged[] };
type DrillAnswer = { marks: string; needed: number[]; steps: Step[] };
type Exercise = Rows & Overlay & { pattern: string; is_graded?: boolean; left: number; forced: string; answers: DrillAnswer[] };
type Rule = { tag: string; name: string; words: string; is_clue: boolean; needs_squares: boolean };
type Shape = { size: number[]; outlines: (Point[] | null)[]; groups: (Point | null)[]; coloured: number[]; words: string } & {
  rulers: [text: string, at: number][][];
  names: [text: string, x: number, y: number][];
};
type KeptGame = { game: Game; seconds: number };

/** The events of all the jobs, by their `type`. */
interface Events {
  progress: Progress;
  done: object;
  error: { text: string; status?: number; offline?: boolean };
  answer: Answer;
  contents: { contents: (Held | null)[] };
  stopped: { text: string; more: boolean };
  moves: Moves;
  explanation: Explanation;
  advice: Advice;
  board: Opening;
  replay: { replay: Replay };
  text: { text: string; name: string; notes?: string[] };
  pages: { pages: string[] };
  rows: Rows;
  game: { game: Game };
  neighbours: { neighbours: number[][] };
  shape: Shape;
  counted: { cells: number[] };
  degree: Help;
  course: Course;
  verdicts: Verdicts;
  proof: { steps: Step[] };
  drill: Exercise;
}
type Handlers = { [Type in keyof Events]?: (event: Events[Type] & { type: Type }) => void };
type Reading = (Opening & { type: "board" }) | (Events["replay"] & { type: "replay" });
