
// The grid of students by cases. Only one page of it exists at a time, so any class opens at once.

const PAGE = 50;
const grid = find("grid");
const view = { page: 0, sorted: null, direction: 1, wanted: null, rows: students };
const byName = new Intl.Collator("en", { numeric: true }).compare;
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** A heading that sorts by `key`, which gives a number, a text, or nothing for those who go last. */
function sorter(selector, attributes, key, ...contents) {
  const heading = make(selector, { scope: "col", tabindex: -1, ...attributes }, contents);
  heading.key = key;
  heading.activate = () => {
    view.sorted?.removeAttribute("aria-sort");
    Object.assign(view, { direction: view.sorted === heading ? -view.direction : 1, sorted: heading });
    heading.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
    chooseRows();
  };
  return heading;
}

function headings() {
  const question = (question, index) =>
    sorter("th.part", { colspan: question.cases.length, title: titled(question) }, (student) => student.parts[index], make("span", question.id));
  const passRate = (item) => {
    const outcomes = students.flatMap((student) => kindOf(student, item) ?? []);
    const share = Math.round((100 * outcomes.filter(({ kind }) => kind === "passed").length) / outcomes.length || 0);
    const title = `${item.fullName}: ${share}% pass`;
    const order = (student) => kindOf(student, item) && Number(kindOf(student, item).kind === "passed");
    return sorter(`th.rate${edge(item)}`, { title, "aria-label": title }, order, make("span", { style: `height: ${share}%` }));
  };
  const who = sorter("th.who", {}, (student) => student.label, "Student");
  const total = sorter("th.total", {}, (student) => student.total, "Total");
  const above = make("tr", make("td.who", { tabindex: -1 }), make("td.total", { tabindex: -1 }), questions.map(question));
  return make("thead", above, make("tr", who, total, cases.map(passRate)));
}

const edge = (item) => (item === item.question.cases[0] ? ".first" : "");

function row(student) {
  const opening = (element, activate) => Object.assign(element, { activate, tabIndex: -1 });
  const whole = (element) => opening(element, () => openStudent(student));
  const cell = (item) => {
    const { kind, words } = kindOf(student, item);
    const title = `${student.label}, ${item.fullName}: ${words}`;
    return opening(make(`td.cell.${kind}${edge(item)}`, { title, "aria-label": title }), () => openCase(student, item));
  };
  const reason = () => whole(make("td.reason", { colspan: cases.length }, student.note ?? "Nothing was handed in."));
  return make(
    "tr",
    whole(make("th.who", { scope: "row", title: student.label }, student.label)),
    whole(make(student.total === null ? "td.total.quiet" : "td.total", standing(student))),
    student.cells.length ? cases.map(cell) : reason(),
  );
}

function chooseRows() {
  const words = searchable(find("search").value).split(/\s+/);
  const text = (student) => (student.text ??= searchable([student.label, standing(student), student.note, ...student.mended].join(" ")));
  view.rows = students.filter((student) => (view.wanted?.(student) ?? true) && words.every((word) => text(student).includes(word)));
  if (view.sorted) {
    const keys = new Map(view.rows.map((student) => [student, view.sorted.key(student) ?? null]));
    view.rows.sort((first, second) => {
      const [left, right] = [keys.get(first), keys.get(second)];
      if (left === null || right === null) return (left === null) - (right === null);
      return view.direction * (typeof left === "string" ? byName(left, right) : left - right);
    });
  }
  showPage(0);
}

function showPage(page) {
  view.page = page;
  const [from, to] = [page * PAGE, Math.min((page + 1) * PAGE, view.rows.length)];
  grid.tBodies[0].replaceChildren(...view.rows.slice(from, to).map(row));
  find("shown").textContent = to ? `${from + 1} to ${to} of ${view.rows.length.toLocaleString("en")}` : "Nobody matches.";
  find("previous").disabled = page === 0;
  find("next").disabled = to === view.rows.length;
  find("previous").hidden = find("next").hidden = view.rows.length <= PAGE;
  if (!grid.querySelector("[tabindex='0']")) grid.rows[1].cells[0].tabIndex = 0;
}

function filterStudents(label, wanted) {
  view.wanted = wanted;
  Object.assign(find("filter"), { hidden: !wanted, textContent: `✕ ${label}`, title: "Show everyone again" });
  chooseRows();
  find("students").scrollIntoView();
  find(wanted ? "filter" : "search").focus({ preventScroll: true });
}

/** The grid is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event) {
  const cell = event.target;
  const [cells, place] = [[...cell.parentElement.cells], cell.parentElement.rowIndex];
  const column = cells.slice(0, cell.cellIndex).reduce((sum, cell) => sum + cell.colSpan, 0);
  const inRow = (place) => {
    let reached = 0;
    return [...(grid.rows[place]?.cells ?? [])].find((cell) => (reached += cell.colSpan) > column);
  };
  const turn = (button, place) => (find(button).disabled ? null : (find(button).click(), inRow(place())));
  const targets = {
    ArrowLeft: () => cell.previousElementSibling,
    ArrowRight: () => cell.nextElementSibling,
    ArrowUp: () => inRow(place - 1),
    ArrowDown: () => inRow(place + 1) ?? turn("next", () => 2),
    PageUp: () => turn("previous", () => place),
    PageDown: () => turn("next", () => Math.min(place, grid.rows.length - 1)),
    Home: () => cells[0],
    End: () => cells.at(-1),
    Enter: () => void cell.activate?.(),
    " ": () => void cell.activate?.(),
  };
  if (!targets[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  targets[event.key]()?.focus();
}

function point({ target }) {
  const title = target.closest("[title]")?.title;
  if (title) find("pointer").textContent = title;
}

grid.append(headings(), make("tbody"));
grid.style.minWidth = `${250 + 7 * cases.length}px`;
grid.style.maxWidth = `${250 + 90 * cases.length}px`;
grid.addEventListener("click", (event) => event.target.closest("td, th")?.activate?.());
grid.addEventListener("keydown", moveFocus);
grid.addEventListener("mouseover", point);
grid.addEventListener("focusin", (event) => {
  grid.querySelectorAll("[tabindex='0']").forEach((cell) => (cell.tabIndex = -1));
  event.target.tabIndex = 0;
  point(event);
});
find("search").oninput = chooseRows;
find("filter").onclick = () => filterStudents("", null);
find("previous").onclick = () => showPage(view.page - 1);
find("next").onclick = () => showPage(view.page + 1);
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === find("search") || find("dialog").open) return;
  event.preventDefault();
  find("search").focus();
});
showPage(0);
