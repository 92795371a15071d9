// The pane that shows a student's files, drawings and patch, at the line that is to blame.

import { galleryCases, hasRun } from "class/model.js";
import { stored } from "class/stored.js";
import { button, fill, make } from "shared/dom.js";
import { values } from "shared/explanation.js";
import { highlightedLines } from "student/highlight.js";
import { sheet } from "views/gallery.js";

const stem = (path) => path.replace(/^.*\/|\.[^.]*$/g, "").toLowerCase();

export class CodePane {
  strip = make("div.tabs");
  body = make("div.source", { tabindex: 0, role: "region", "aria-label": "The student's work" });
  element = make("section.card.code", this.strip, this.body);
  /** Called with a tab's name when the reader chooses it. */
  onChoose = () => {};
  /** If set, it is called with a place, such as "main.txt, line 3", when a line's number is clicked. */
  onLine = null;

  constructor(student, { files, patch }) {
    const drawings = () => galleryCases.map((item) => sheet(student, item));
    this.drawings = galleryCases.length > 0 && hasRun(student) && { name: "Drawings", contents: drawings };
    this.files = files.map((file) => ({ ...file, contents: () => this.listing(file) }));
    const patched = patch && { name: "Tutor's patch", contents: () => difference(patch) };
    this.tabs = [this.drawings, ...this.files, patched].filter(Boolean);
    for (const tab of this.tabs) tab.button = button("button", () => this.choose(tab), tab.name);
    fill(this.strip, this.tabs.map((tab) => tab.button));
    this.body.addEventListener("click", ({ target }) => target.matches("img") && target.classList.toggle("zoomed"));
    fill(this.body, make("p.quiet", "There are no files to show."));
  }

  /** Shows the line that an outcome blames, or else the case's program. A tab named `preferred` overrules both. */
  showCase(item, outcome, preferred) {
    this.blame = outcome?.details?.location && outcome.details;
    const candidates = [
      this.tabs.find((tab) => tab.name === preferred),
      this.blame && this.files.find((file) => file.name === this.blame.location.file),
      (!item || item.hasGallery) && this.drawings,
      item?.program && this.files.find((file) => file.isCode && stem(file.name) === stem(item.program)),
      this.files[0],
    ];
    const tab = candidates.find(Boolean);
    if (tab) this.show(tab);
  }

  chooseNext() {
    if (this.tabs.length) this.choose(this.tabs[(this.tabs.indexOf(this.current) + 1) % this.tabs.length]);
  }

  choose(tab) {
    this.onChoose(tab.name);
    this.show(tab);
  }

  async show(tab) {
    this.current = tab;
    this.tabs.forEach((other) => (other.button.ariaPressed = String(other === tab)));
    const contents = await tab.contents();
    if (this.current !== tab) return;
    fill(this.body, contents);
    this.strip.scrollLeft = tab.button.offsetLeft - this.strip.clientWidth / 2;
    const blamed = this.body.querySelector(".line.blamed");
    this.body.scrollTo(0, blamed ? blamed.offsetTop - this.body.clientHeight / 3 : 0);
  }

  async listing({ name, contents }) {
    if (contents === null) return make("p.quiet", "This file is not text, or is too long to show. It is in the folder work/.");
    const { texts, isNotebook, lexicon } = await stored(contents);
    const block = (text, index) => {
      const cell = isNotebook ? index + 1 : undefined;
      const lines = highlightedLines(text, lexicon).map((nodes, row) => this.line(nodes, { file: name, cell, line: row + 1 }));
      return make("div.listing", cell && make("p.quiet", `Code cell ${cell}`), lines);
    };
    return texts.map(block);
  }

  line(nodes, { file, cell, line }) {
    const blamed = this.blame?.location;
    const isBlamed = blamed?.file === file && blamed.cell === cell && blamed.line === line;
    const place = cell ? `${file}, code cell ${cell}, line ${line}` : `${file}, line ${line}`;
    const gutter = this.onLine ? { title: "Comment on this line", onclick: () => this.onLine(place) } : {};
    return [
      make(isBlamed ? "div.line.blamed" : "div.line", make("span.gutter", gutter, line), make("span.text", nodes)),
      isBlamed && values(this.blame.variables ?? []),
    ];
  }
}

function difference(patch) {
  const kinds = { "+": ".added", "-": ".removed" };
  const line = (text) => make(`div.line${kinds[text[0]] ?? ""}`, make("span.gutter"), make("span.text", text));
  return make("div.listing", patch.trimEnd().split("\n").map(line));
}
