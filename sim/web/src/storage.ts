// What survives a reload. Each copy of the site on a host keeps its own.

import { notify } from "./dom.ts";

type Name = "work" | "settings" | "scores" | "muted";

const keyOf = (name: Name) => `whackalight ${new URL(".", location.href).pathname} ${name}`;

export function stored(name: Name): string | null {
  try {
    return localStorage.getItem(keyOf(name));
  } catch {
    notify("no-storage");
    return null;
  }
}

export function store(name: Name, value: string): void {
  try {
    localStorage.setItem(keyOf(name), value);
  } catch {
    notify("no-storage");
  }
}

/** Follow what another tab stores, so that this one never writes an older copy over it. */
export function follow(name: Name, take: (value: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === keyOf(name) && newValue !== null) take(newValue);
  });
  // A page that the Back button brings out of the browser's cache has missed those events.
  addEventListener("pageshow", ({ persisted }) => {
    const value = persisted ? stored(name) : null;
    if (value !== null) take(value);
  });
}
