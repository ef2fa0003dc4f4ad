// The pupil's game: its editor, its file and what it prints.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Prec, Transaction } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import { byId } from "./dom.ts";
import { type Mark, MOST_PRINTED, type News, type Work } from "./messages.ts";
import { follow, store, stored } from "./storage.ts";

declare const STARTER: Work; // The build fills in what `whackalight new` writes.

export class Editor {
  #name = byId<HTMLInputElement>("file-name");
  #view: EditorView;

  constructor(run: () => void) {
    const kept: Work = JSON.parse(stored("work") ?? "null") ?? STARTER;
    const runNow = () => {
      run();
      return true;
    };
    this.#name.value = kept.name;
    this.#view = new EditorView({
      parent: byId("editor"),
      doc: kept.code,
      extensions: [
        Prec.highest(keymap.of([{ key: "Mod-Enter", run: runNow }, indentWithTab])),
        basicSetup,
        python(),
        indentUnit.of("    "),
        lintGutter(),
        oneDark,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Your game's code" }),
        EditorView.updateListener.of(({ transactions }) => {
          const isOwn = (each: Transaction) => !each.annotation(Transaction.remote);
          if (transactions.some((each) => each.docChanged && isOwn(each))) this.#keep();
        }),
      ],
    });
    this.#name.oninput = () => this.#keep();
    byId("run").onclick = run;
    byId("save").onclick = () => this.#save();
    byId("new").onclick = () => this.#offer(STARTER);
    follow("work", (work) => this.#put(JSON.parse(work), true));
  }

  get work(): Work {
    const stem = this.#name.value.trim().replace(/\.py$/i, "").replace(/[/\\]/g, "_");
    return { name: stem ? `${stem}.py` : STARTER.name, code: this.#view.state.doc.toString() };
  }

  show({ problem, printed, opened, refusal }: News): void {
    if (problem) this.#mark(problem.marks);
    if (problem || refusal) byId("mistake").textContent = refusal ?? problem?.words ?? "";
    if (opened) this.#offer(opened);
    if (printed) {
      const output = byId("printed");
      output.textContent = (output.textContent + printed).slice(-MOST_PRINTED);
      output.scrollTop = output.scrollHeight;
    }
  }

  #mark(marks: Mark[]): void {
    const { state } = this.#view;
    const found = marks.map(([number, message]) => {
      const { from, to } = state.doc.line(Math.max(1, Math.min(number, state.doc.lines)));
      return { from, to, message, severity: "error" as const };
    });
    this.#view.dispatch(setDiagnostics(state, found));
    if (found[0]) {
      this.#view.dispatch({ effects: EditorView.scrollIntoView(found[0].from, { y: "center" }) });
    }
  }

  #offer(work: Work): void {
    const { name, code } = this.work;
    const losesNothing = [STARTER.code, work.code, ""].includes(code);
    if (losesNothing || confirm(`Replace ${name} in the editor? To keep it, cancel and save it.`)) {
      this.#put(work, false);
      byId("mistake").textContent = "";
    }
  }

  #put({ name, code }: Work, fromAnotherTab: boolean): void {
    this.#name.value = name;
    this.#view.dispatch(setDiagnostics(this.#view.state, []), {
      changes: { from: 0, to: this.#view.state.doc.length, insert: code },
      annotations: Transaction.remote.of(fromAnotherTab),
    });
  }

  #keep(): void {
    store("work", JSON.stringify(this.work));
  }

  #save(): void {
    const { name, code } = this.work;
    const href = URL.createObjectURL(new Blob([code], { type: "text/x-python" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
