// What the page and the worker say to each other. whackalight_sim/views/web/page.py answers.

export type Command = "INSPECT" | "PAUSE" | "STEP" | "SLOW";

export type Request =
  | {
      do: "start";
      game: string;
      code: string | null;
      settings: string;
      seed: string;
      bouncy: string;
    }
  | { do: "frame"; time: number; panes: Sizes | null }
  | { do: "button"; time: number; button: number; down: boolean }
  | { do: "click"; time: number; x: number; y: number }
  | { do: "command"; time: number; command: Command }
  | { do: "scores"; data: string }
  | { do: "read"; file: File };

/** A key is named by the character that it types on a US keyboard. */
export interface Cabinet {
  grid: number;
  buttons: { button: number; name: string; key: string; legend: string }[];
  startHasLamp: boolean;
  numpad: Record<string, number>;
  commands: Record<Command, string>;
  games: [name: string, title: string, howToPlay: string][];
}

export interface Work {
  name: string;
  code: string;
}

export type Sizes = Record<string, [width: number, height: number]>;
export type Mark = [line: number, words: string];
export type Tone = [secondsFromNow: number, hertz: number];
export type Pane = [
  box: [left: number, top: number, right: number, bottom: number],
  elements: [tag: string, attributes: Record<string, string | number>, text: string][],
];

/** An answer has only what has changed. Bytes are in base64. */
export interface News {
  started?: true;
  cabinet?: Cabinet;
  due?: number;
  lamps?: number[];
  pixels?: string;
  words?: string[];
  rewards?: [pin: number, on: boolean][];
  tones?: Tone[];
  pace?: "PAUSE" | "SLOW" | "";
  subject?: string;
  panes?: Record<string, Pane>;
  problem?: { words: string; marks: Mark[] };
  printed?: string;
  scores?: string;
  opened?: Work;
  refusal?: string;
}

export type Report =
  | { progress: number }
  | { ready: true }
  | { news: News }
  | { failure: "download" | "crash"; detail: string };

export const MOST_PRINTED = 10_000;
