// What the browser keeps for us between visits, and shares between its tabs.

import { data } from "shared/data.js";

const listeners = [];
const changed = () => listeners.forEach((listener) => listener());

/** A value that stays in memory even if the browser refuses to keep it. */
class Kept {
  isRefused = false;

  constructor(key, initial) {
    this.key = key;
    this.value = initial;
    this.read();
    addEventListener("storage", (event) => event.key === key && this.adoptAnotherTabs());
  }

  get() {
    return this.value;
  }

  set(value) {
    this.value = value;
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
      this.isRefused = false;
    } catch {
      this.isRefused = true;
    }
    changed();
  }

  read() {
    try {
      this.value = JSON.parse(localStorage.getItem(this.key)) ?? this.value;
    } catch {
      this.isRefused = true;
    }
  }

  adoptAnotherTabs() {
    if (this.isRefused) return;
    this.read();
    changed();
  }
}

export const tutor = new Kept("turnmark tutor", "");
export const keptDecisions = new Kept(`turnmark decisions ${data.assignment}`, []);

export const isBrowserKeeping = () => !keptDecisions.isRefused;
export const onKeptChange = (listener) => listeners.push(listener);
