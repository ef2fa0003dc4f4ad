// The page's end of the worker. A worker that hangs or crashes is replaced.

import type { News, Report, Request } from "./messages.ts";

const PATIENCE = 10; // This is in seconds. Python breaks in on a game's own loop much sooner.

export interface Listener {
  progress(share: number): void;
  ready(): void;
  news(news: News): void;
  replaced(detail: string): void;
  failed(kind: "download" | "crash", detail: string): void;
}

export class Link {
  #worker = this.#hire();
  #state: "loading" | "ready" | "playing" = "loading";
  #unanswered = 0;
  #silence = 0;

  constructor(private readonly listener: Listener) {
    // Seconds are counted and not read from a clock, since the page itself may have been asleep.
    setInterval(() => {
      if (this.#unanswered && ++this.#silence > PATIENCE && this.#state === "playing") {
        this.#replace("It did not answer.");
      }
    }, 1000);
  }

  get isReady(): boolean {
    return this.#state !== "loading";
  }

  get isIdle(): boolean {
    return this.#state === "playing" && !this.#unanswered;
  }

  send(request: Request): void {
    if (!this.isReady) return;
    this.#unanswered++;
    this.#worker.postMessage(request);
  }

  #hire(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = (event) => {
      const detail = event.message ?? "worker.js";
      this.#hear({ failure: event.message ? "crash" : "download", detail });
    };
    return worker;
  }

  #hear(report: Report): void {
    if ("progress" in report) {
      this.listener.progress(report.progress);
    } else if ("ready" in report) {
      this.#state = "ready";
      this.listener.ready();
    } else if ("news" in report) {
      this.#unanswered--;
      this.#silence = 0;
      if (report.news.cabinet) this.#state = "playing";
      this.listener.news(report.news);
    } else if (this.#state === "playing") {
      this.#replace(report.detail.trim().split("\n").pop() ?? "");
    } else {
      this.#dismiss();
      this.listener.failed(report.failure, report.detail);
    }
  }

  #dismiss(): void {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#state = "loading";
    this.#unanswered = this.#silence = 0;
  }

  #replace(detail: string): void {
    this.#dismiss();
    this.#worker = this.#hire();
    this.listener.replaced(detail);
  }
}
