// Small helpers for the document. Text only ever enters it as text, and never as HTML.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Show one of the page's own messages, which are written in index.html. */
export function notify(id: string, detail = ""): void {
  byId(id).hidden = false;
  byId(id).querySelector("small")?.replaceChildren(detail);
}

/** Mark the one button of a group that has this value. */
export function choose(group: string, value: string): void {
  for (const button of byId(group).querySelectorAll("button")) {
    if (button.ariaPressed) button.ariaPressed = String(button.value === value);
  }
}
