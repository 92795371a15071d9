
// What opens over the report: one cell, or all of one student.

function openDialog(title, ...contents) {
  find("dialog-title").textContent = title;
  find("dialog-body").replaceChildren(make("div", contents));
  if (!find("dialog").open) find("dialog").showModal();
  find("dialog").querySelector("button").focus();
}

async function openCase(student, item) {
  const owner = make("button.link", { onclick: () => openStudent(student) }, student.label);
  const about = make("span.quiet", `${item.visibility}, worth ${item.worth}`);
  const hasMatched = kindOf(student, item).kind === "passed" && item.session.length > 0;
  const matched = hasMatched && make("div.explanation", make("p", "The program matched the case:"), session(item));
  openDialog(item.fullName, make("p.toolbar", owner, badge(kindOf(student, item)), about), matched, await explain(student, item));
}

function openStudent(student) {
  const result = (question, index) =>
    questionResult(question, student.parts[index], (item) => kindOf(student, item), (item) => explain(student, item));
  const manual = (part, index) => make("h3", part.id, make("span.score", marks(student.parts[questions.length + index] ?? "–", part.worth)));
  openDialog(
    `${student.label}: ${student.total === null ? standing(student) : marks(student.total, data.outOf)}`,
    student.note && make("p.warning", prose(student.note)),
    student.mended.map((note) => make("p.quiet", note)),
    student.cells.length > 0 && questions.map(result),
    make("section.question", data.manual.map(manual)),
  );
}

// Only the backdrop is the dialog itself: its children cover the rest.
find("dialog").onclick = ({ target }) => target === find("dialog") && target.close();
