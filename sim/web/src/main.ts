// Joins the page's parts to the board in the worker, and gives that board its time.

import { dotAt, showCabinet } from "./cabinet.ts";
import { Controls } from "./controls.ts";
import { byId, choose, make, notify } from "./dom.ts";
import { Editor } from "./editor.ts";
import { paneSizes, showInspector } from "./inspector.ts";
import { Link } from "./link.ts";
import type { Cabinet, Command, News } from "./messages.ts";
import { allowSound, hush, playTones } from "./sound.ts";
import { follow, store, stored } from "./storage.ts";

const OWN_GAME = "own";
const BETWEEN_PANES = 50; // The inspector is drawn this many milliseconds apart, to spare the lamps.

class Page {
  #tab = "play";
  #game = ""; // This is a built-in game's name, OWN_GAME, or nothing for all the games.
  #wanted = "";
  #isPaused = false;
  #isMuted = stored("muted") === "true";
  #due = 0; // The board has nothing to do before this time.
  #panesDrawnAt = 0;
  #hiddenAt = performance.now();
  #timeHidden = 0;
  #settings = byId<HTMLTextAreaElement>("settings-text");
  #editor = new Editor(() => this.#start(OWN_GAME));
  #controls = new Controls({
    move: (button, down, at) =>
      this.#link.send({ do: "button", time: this.#time(at), button, down }),
    command: (command, at) => this.#command(command, at),
    mute: () => this.#setMuted(!this.#isMuted),
  });
  #link: Link = new Link({
    progress: (share) => byId("progress").setAttribute("value", String(share)),
    ready: () => {
      const data = stored("scores");
      if (data) this.#link.send({ do: "scores", data });
      const wanted = this.#wanted; // Run may have been chosen while the board was loading.
      this.#start("");
      if (wanted) this.#start(wanted);
      byId("open").removeAttribute("disabled");
    },
    news: (news) => this.#show(news),
    replaced: (detail) => {
      hush();
      this.#wanted = this.#game = "";
      notify("loading");
      notify("replaced", detail);
    },
    failed: (kind, detail) => giveUp(`failed-${kind}`, detail),
  });

  constructor() {
    this.#wireButtons();
    this.#settings.value = stored("settings") ?? "";
    this.#settings.oninput = () => store("settings", this.#settings.value);
    follow("settings", (value) => Object.assign(this.#settings, { value }));
    follow("scores", (data) => this.#link.send({ do: "scores", data }));
    document.addEventListener("visibilitychange", () => this.#hideOrReturn());
    for (const type of ["keydown", "pointerup"]) addEventListener(type, allowSound);
    this.#setMuted(this.#isMuted);
    this.#frame(performance.now());
  }

  #wireButtons(): void {
    onChoice("tabs", (tab, at) => this.#openTab(tab, at));
    onChoice("games", (game) => this.#start(game));
    onChoice("commands", (command, at) => this.#command(command as Command, at));
    byId("sign").onclick = (event) =>
      this.#link.send({ do: "click", time: this.#time(event.timeStamp), ...dotAt(event) });
    byId("mute").onclick = () => this.#setMuted(!this.#isMuted);
    byId("settings").onsubmit = (event) => {
      event.preventDefault();
      this.#start(this.#game);
    };
    const picker = byId<HTMLInputElement>("picker");
    byId("open").onclick = () => picker.click();
    picker.onchange = () => {
      for (const file of picker.files ?? []) this.#link.send({ do: "read", file });
      picker.value = "";
    };
    // After a click with the mouse, Space is still the start button and not that control's key.
    byId("panel").addEventListener("click", ({ detail, target }) => {
      if (detail && (target as Element).closest("button")) focusCabinet();
    });
  }

  /** Return the board's time for an event's stamp. It stands still while the tab is hidden. */
  #time(stamp: number): number {
    return (document.hidden ? this.#hiddenAt : stamp) - this.#timeHidden;
  }

  #hideOrReturn(): void {
    if (document.hidden) {
      this.#hiddenAt = performance.now();
      this.#controls.letGoOfAll(this.#hiddenAt);
      hush();
    } else {
      this.#timeHidden += performance.now() - this.#hiddenAt;
    }
  }

  #frame(stamp: number): void {
    requestAnimationFrame((next) => this.#frame(next));
    if (!this.#link.isIdle) return;
    const arePanesDue = this.#tab === "inspect" && stamp - this.#panesDrawnAt >= BETWEEN_PANES;
    if (arePanesDue) this.#panesDrawnAt = stamp;
    const panes = arePanesDue ? paneSizes() : null;
    const time = this.#time(stamp);
    if (panes || time >= this.#due) this.#link.send({ do: "frame", time, panes });
  }

  #start(game: string): void {
    const { name, code } = game === OWN_GAME ? this.#editor.work : { name: game, code: null };
    const seed = byId<HTMLInputElement>("seed");
    this.#wanted = game;
    if (game === OWN_GAME) byId("replaced").hidden = true;
    byId("printed").textContent = "";
    this.#link.send({
      do: "start",
      game: name,
      code,
      settings: this.#settings.value,
      seed: seed.validity.valid ? seed.value : "",
      bouncy: byId<HTMLSelectElement>("bouncy").value,
    });
  }

  #command(command: Command, stamp: number): void {
    if (command === "INSPECT") {
      this.#openTab(this.#tab === "inspect" ? "play" : "inspect", stamp);
      return;
    }
    this.#openTab("inspect", stamp);
    this.#link.send({ do: "command", time: this.#time(stamp), command });
  }

  /** The board is paused or slow only while the inspector shows, so that it never seems broken. */
  #openTab(tab: string, stamp: number): void {
    if (this.#tab === "inspect" && tab !== "inspect") {
      this.#link.send({ do: "command", time: this.#time(stamp), command: "INSPECT" });
    }
    byId(this.#tab).hidden = true;
    byId(tab).hidden = false;
    choose("tabs", tab);
    this.#tab = tab;
  }

  #setMuted(isMuted: boolean): void {
    if (isMuted !== this.#isMuted) store("muted", String(isMuted));
    this.#isMuted = isMuted;
    byId("mute-words").textContent = isMuted ? "sound is off" : "sound is on";
    hush();
  }

  #show(news: News): void {
    showCabinet(news);
    showInspector(news);
    this.#editor.show(news);
    this.#due = news.due ?? this.#due;
    if (news.started) this.#game = this.#wanted;
    if (news.cabinet) this.#newBoard(news.cabinet);
    if (news.problem) {
      const { words, marks } = news.problem;
      byId("banner").textContent = words;
      byId("settings-mistake").textContent = marks.length ? "" : words;
    }
    if (news.scores) store("scores", news.scores);
    if (news.pace !== undefined) this.#isPaused = news.pace === "PAUSE";
    if (news.pace === "PAUSE" || news.cabinet) hush();
    if (news.tones && !(this.#isMuted || this.#isPaused || document.hidden)) playTones(news.tones);
  }

  #newBoard(cabinet: Cabinet): void {
    const isFirst = !byId("loading").hidden;
    byId("loading").hidden = true;
    void this.#controls.use(cabinet);
    for (const [value, title, howToPlay] of byId("games").childElementCount > 1
      ? []
      : cabinet.games) {
      const card = make("button", "", make("b", "", title), howToPlay);
      byId("games").append(Object.assign(card, { value, ariaPressed: "false" }));
    }
    choose("games", this.#game);
    const bouncy = byId<HTMLSelectElement>("bouncy");
    const { value } = bouncy;
    bouncy.length = 1;
    for (const { name } of cabinet.buttons)
      bouncy.add(new Option(name, name, false, name === value));
    // A pupil who is typing while the board first loads keeps the keyboard.
    if (!isFirst) {
      focusCabinet();
      byId("cabinet").scrollIntoView({ block: "nearest" });
    }
  }
}

function focusCabinet(): void {
  byId("cabinet").focus({ preventScroll: true });
}

function onChoice(group: string, act: (value: string, stamp: number) => void): void {
  byId(group).onclick = ({ target, timeStamp }) => {
    const button = (target as Element).closest("button");
    if (button) act(button.value, timeStamp);
  };
}

function giveUp(message: string, detail = ""): void {
  byId("loading").hidden = true;
  notify(message, detail);
}

if (location.protocol === "file:") giveUp("from-a-file");
else if (!("WebAssembly" in globalThis)) giveUp("no-webassembly");
else new Page();
