// Shows the cabinet: its buttons, its lamps and its sign.

import { byId, make } from "./dom.ts";
import type { Cabinet, News } from "./messages.ts";

const WIDTH = 128;
const HEIGHT = 64;
const DOT = [180, 236, 255, 255];
const dots = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });

export const buttons = new Map<number, HTMLElement>();

export function showCabinet({ cabinet, lamps, pixels, words, rewards }: News): void {
  if (cabinet) fitButtons(cabinet);
  for (const [number, button] of lamps ? buttons : []) {
    const isLit = lamps?.includes(number);
    button.classList.toggle("lit", isLit);
    button.ariaLabel = `Button ${button.dataset.name}${isLit ? ", lit" : ""}`;
  }
  if (pixels) drawSign(atob(pixels));
  if (words) byId("words").replaceChildren(...words.map((line) => make("p", "", line)));
  if (rewards) {
    const pins = rewards.map(([pin, on]) => make("span", on ? "lit" : "", `Pin ${pin}`));
    byId("rewards").replaceChildren(...pins);
  }
}

export function dotAt({ offsetX, offsetY }: MouseEvent): { x: number; y: number } {
  const zoom = byId("sign").clientWidth / WIDTH;
  return { x: offsetX / zoom, y: offsetY / zoom };
}

function fitButtons(cabinet: Cabinet): void {
  buttons.clear();
  for (const { button, name, legend } of cabinet.buttons) {
    const element = make("button", `button-${button}`, make("span", "", legend));
    element.dataset.name = name;
    element.dataset.button = String(button);
    buttons.set(button, element);
  }
  byId("deck").className = `grid-${cabinet.grid} ${cabinet.startHasLamp ? "start-lamp" : ""}`;
  byId("deck").replaceChildren(...buttons.values());
}

function drawSign(bytes: string): void {
  const image = new ImageData(WIDTH, HEIGHT);
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (128 >> (pixel & 7))) image.data.set(DOT, 4 * pixel);
  }
  dots.getContext("2d")?.putImageData(image, 0, 0);

  // The dots are drawn large and sharp, so that the browser's scaling keeps them even.
  const sign = byId<HTMLCanvasElement>("sign");
  const pen = sign.getContext("2d") as CanvasRenderingContext2D;
  pen.clearRect(0, 0, sign.width, sign.height);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(dots, 0, 0, sign.width, sign.height);
}
