// Turns keys, the mouse and fingers into presses. A button is down while any of them holds it.

import { buttons } from "./cabinet.ts";
import { byId } from "./dom.ts";
import type { Cabinet, Command } from "./messages.ts";

const PUNCTUATION: Record<string, string> = {
  Space: " ",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

/** Return what a US keyboard types at this position. */
const usKey = (code: string) => PUNCTUATION[code] ?? code.replace(/^Key|^Digit/, "").toLowerCase();

export interface Actions {
  move(button: number, down: boolean, stamp: number): void;
  command(command: Command, stamp: number): void;
  mute(): void;
}

export class Controls {
  #cabinet: Cabinet | undefined;
  #held = new Map<string | number, number>();

  constructor(private readonly actions: Actions) {
    const deck = byId("deck");
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#letGo(event.code, event.timeStamp));
    addEventListener("blur", (event) => this.letGoOfAll(event.timeStamp));
    deck.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.preventDefault();
      byId("cabinet").focus({ preventScroll: true });
      this.#hold(event.pointerId, buttonAt(event), event.timeStamp);
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, (event) => this.#letGo(event.pointerId, event.timeStamp));
    }
    deck.addEventListener("contextmenu", (event) => event.preventDefault());
    deck.addEventListener("click", (event) => {
      if (event.detail) return; // Only a screen reader clicks with no pointer and no key.
      this.#hold("click", buttonAt(event), event.timeStamp);
      this.#letGo("click", event.timeStamp);
    });
  }

  async use(cabinet: Cabinet): Promise<void> {
    this.#cabinet = cabinet;
    this.#held.clear();
    // Only Chromium can say what is printed on the keys, and only on a secure page.
    const { keyboard } = navigator as {
      keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
    };
    for (const [code, printed] of (await keyboard?.getLayoutMap().catch(() => [])) ?? []) {
      const found = cabinet.buttons.find(({ key }) => key === usKey(code) && key !== " ");
      if (found)
        buttons.get(found.button)?.firstElementChild?.replaceChildren(printed.toUpperCase());
    }
  }

  letGoOfAll(stamp: number): void {
    for (const holder of this.#held.keys()) this.#letGo(holder, stamp);
  }

  #keyDown(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const isTyping = target.closest("input, textarea, select, .cm-editor");
    if (!this.#cabinet || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const worksControl = [" ", "Enter"].includes(event.key) && target.closest("button, a");
    const button = worksControl ? buttonAt(event) : this.#buttonOf(event, this.#cabinet);
    if (button !== undefined) {
      event.preventDefault();
      if (!event.repeat) this.#hold(event.code, button, event.timeStamp);
      return;
    }
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : usKey(event.code);
    for (const [command, key] of Object.entries(this.#cabinet.commands)) {
      if (key === letter && (!event.repeat || command === "STEP")) {
        this.actions.command(command as Command, event.timeStamp);
      }
    }
    if (letter === "m" && !event.repeat) this.actions.mute();
  }

  #buttonOf({ code, key: typed }: KeyboardEvent, cabinet: Cabinet): number | undefined {
    // A key that no US keyboard has is known by what it types.
    const wanted = (key: string) =>
      key === usKey(code) || (key > "~" && key === typed.toLowerCase());
    const found = cabinet.buttons.find(({ key }) => wanted(key));
    return found?.button ?? cabinet.numpad[code.replace("Numpad", "")];
  }

  #hold(holder: string | number, button: number | undefined, stamp: number): void {
    if (button === undefined) return;
    this.#letGo(holder, stamp);
    this.#held.set(holder, button);
    this.actions.move(button, true, stamp);
    buttons.get(button)?.classList.add("pushed");
  }

  #letGo(holder: string | number, stamp: number): void {
    const button = this.#held.get(holder);
    this.#held.delete(holder);
    if (button === undefined || [...this.#held.values()].includes(button)) return;
    this.actions.move(button, false, stamp);
    buttons.get(button)?.classList.remove("pushed");
  }
}

function buttonAt(event: Event): number | undefined {
  const number = (event.target as HTMLElement).closest("button")?.dataset.button;
  return number === undefined ? undefined : Number(number);
}
