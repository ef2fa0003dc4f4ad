// Shows the inspector's panes, which Python has drawn as lists of SVG elements.

import { byId, choose } from "./dom.ts";
import type { News, Sizes } from "./messages.ts";

const drawn = new Map<string, string>();

export function paneSizes(): Sizes {
  const panes = [...byId("panes").children];
  return Object.fromEntries(panes.map((pane) => [pane.id, [pane.clientWidth, pane.clientHeight]]));
}

export function showInspector({ cabinet, pace, subject, panes }: News): void {
  for (const button of cabinet ? byId("commands").querySelectorAll("button") : []) {
    const key = cabinet?.commands[button.value as "PAUSE"] ?? "";
    button.querySelector("kbd")?.replaceChildren(key.toUpperCase());
  }
  if (pace !== undefined) choose("commands", pace);
  if (subject !== undefined) byId("subject").textContent = subject;
  for (const [name, pane] of Object.entries(panes ?? {})) {
    const summary = JSON.stringify(pane);
    if (drawn.get(name) === summary) continue;
    drawn.set(name, summary);
    const [[left, top, right, bottom], elements] = pane;
    byId(name).setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    byId(name).replaceChildren(...elements.map((each) => svgElement(...each)));
  }
}

function svgElement(tag: string, attributes: object, text: string): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}
