
// The top of a class's report: its figures, the spread of marks, the groups of failures, and who needs a person.

const GROUPS_AT_A_TIME = 6;
const MOST_CASES_LISTED = 6;
const totals = students.flatMap((student) => student.total ?? []).sort((left, right) => left - right);
const rounded = (number) => Math.round(number * 100) / 100;
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const bar = (share) => make("span.bar", make("span", { style: `width: ${100 * share}%` }));

function showFigures() {
  const missing = students.filter((student) => student.missing).length;
  const waiting = students.length - missing - totals.length;
  const median = mean([totals[totals.length >> 1], totals[(totals.length - 1) >> 1]]);
  const figures = [
    figure("Marked", totals.length.toLocaleString("en")),
    missing > 0 && figure("Missing", missing),
    waiting > 0 && figure("No mark yet", waiting),
    totals.length > 0 && figure("Median", marks(rounded(median), data.outOf)),
    totals.length > 0 && figure("Mean", rounded(mean(totals))),
  ];
  document.querySelector("h1").textContent = data.suite;
  find("figures").append(...figures.filter(Boolean));
}

function showHistogram() {
  // Round steps, and a last bar for full marks alone.
  const scale = 10 ** Math.floor(Math.log10(data.outOf / 12 || 1));
  const step = [1, 2, 5, 10].map((factor) => factor * scale).find((step) => data.outOf / step <= 12);
  const last = Math.ceil(data.outOf / step - 1e-9);
  const binOf = (total) => (total >= data.outOf ? last : Math.floor(total / step + 1e-9));
  const counts = Array(last + 1).fill(0);
  totals.forEach((total) => counts[binOf(total)]++);
  const column = (count, bin) => {
    const [from, to] = [bin, bin + 1].map((edge) => rounded(Math.min(edge * step, data.outOf)));
    const range = bin === last ? "full marks" : `${from} to under ${to}`;
    const onclick = () => filterStudents(range, (student) => student.total !== null && binOf(student.total) === bin);
    const title = `${counted(count, "student")} with ${range}`;
    return make(
      "button",
      { onclick, title, "aria-label": title, disabled: count ? null : "" },
      make("span.count", count || ""),
      make("span.fill", { style: `height: ${(84 * count) / Math.max(...counts, 1)}px` }),
      make("span.edge", from),
    );
  };
  find("histogram").append(...counts.map(column));
}

function showMeans() {
  [...questions, ...data.manual].forEach((part, index) => {
    const scores = students.flatMap((student) => student.parts[index] ?? []);
    const average = scores.length ? rounded(mean(scores)) : null;
    const name = make("th", { scope: "row", title: titled(part) }, titled(part));
    const share = make("td", bar(average / part.worth || 0));
    find("means").append(make("tr", name, share, make("td.score", marks(average ?? "–", part.worth))));
  });
}

function groupEntry(group) {
  const members = new Set(group.students.map((index) => students[index]));
  const [student, item] = [students[group.example[0]], cases[group.example[1]]];
  const who = members.size === 1 ? ["Only ", make("b", student.label), " is seen to "] : [make("b", counted(members.size, "student")), " "];
  const doubted = group.doubted.map((index) => cases[index].fullName);
  const advice = doubted.length === 1 ? doubted[0] : `${doubted[0]} and ${counted(doubted.length - 1, "more case")}`;
  const summary = make(
    "summary",
    make("span.cause", who, prose(group.cause)),
    make("span.reach", bar(members.size / students.length), counted(group.cases.length, "case")),
    doubted.length > 0 && make("span.warning", make("b", "Check the suite. "), `Most of the class disagrees with ${advice} in this same way.`),
  );
  const entry = make("details", summary);
  const onclick = () => filterStudents(group.cause.replaceAll("`", ""), (student) => members.has(student));
  const listed = group.cases.slice(0, MOST_CASES_LISTED).map(([index, count]) => make("li", `${cases[index].fullName} (${count})`));
  const more = group.cases.length - listed.length;
  const fill = async () =>
    entry.append(
      make("ul.quiet.affected", listed, more > 0 && make("li", `and ${more} more`)),
      make("p", make("button", { onclick }, "Show these students")),
      make("h3", `For example, ${student.label} in ${item.fullName}`),
      await explain(student, item),
    );
  entry.addEventListener("toggle", fill, { once: true });
  return make("li", entry);
}

function showMoreGroups() {
  const shown = find("groups").children.length;
  const entries = data.groups.slice(shown, shown + GROUPS_AT_A_TIME + shown).map(groupEntry);
  find("groups").append(...entries);
  find("more-groups").hidden = shown + entries.length === data.groups.length;
  if (shown) entries[0].querySelector("summary").focus();
}

function showDoubts() {
  const hopeless = data.neverPassed.filter((index) => !data.groups.some((group) => group.doubted.includes(index)));
  const names = hopeless.map((index) => cases[index].fullName).join("; ");
  if (names) find("never-passed").append(make("p.warning", make("b", "Check the suite. "), `Nobody passes ${names}.`));
  if (!data.groups.length) find("never-passed").append(make("p.quiet", "No case was failed."));
}

function showFlagged() {
  const notes = new Map();
  for (const student of students.filter((student) => student.note)) {
    if (!notes.has(student.note)) notes.set(student.note, []);
    notes.get(student.note).push(student);
  }
  find("flagged").hidden = !notes.size;
  for (const [note, [first, ...others]] of notes) {
    const onclick = () => (others.length ? filterStudents(note, (student) => student.note === note) : openStudent(first));
    const who = make("button.link", { onclick }, others.length ? counted(others.length + 1, "student") : first.label);
    find("flagged").querySelector("ul").append(make("li", who, " ", prose(note)));
  }
}

[showFigures, showHistogram, showMeans, showMoreGroups, showDoubts, showFlagged].forEach((show) => show());
find("more-groups").onclick = showMoreGroups;
