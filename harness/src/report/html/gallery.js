
// Each student's sheet for the cases with `gallery = true`. Only the page of sheets in view is unpacked.

const SHEETS_IN_A_PAGE = 12;

function gallery(item) {
  const marked = students.filter((student) => student.cells.length);
  const [sheets, status] = [make("div.gallery"), make("p.quiet", { role: "status" })];
  const turn = (label, by) => make("button", { onclick: () => show(first + by * SHEETS_IN_A_PAGE) }, label);
  const [previous, next] = [turn("Previous", -1), turn("Next", 1)];
  let first = 0;

  function tile(student) {
    const frame = make("button.screen", { title: "Enlarge", onclick: () => openCase(student, item) });
    fromShelf(student.cells[item.index]).then(({ sheet, message }) =>
      frame.append(sheet ? picture(sheet, `The drawings of ${student.label}`) : make("p.quiet", prose(message ?? "Nothing was drawn."))),
    );
    return make("figure", make("figcaption", make("button.link", { onclick: () => openStudent(student) }, student.label)), frame);
  }

  function show(from) {
    const page = marked.slice(from, from + SHEETS_IN_A_PAGE);
    first = from;
    sheets.replaceChildren(...page.map(tile));
    status.textContent = page.length ? `${from + 1} to ${from + page.length} of ${marked.length}` : "Nobody has been marked.";
    previous.disabled = from === 0;
    next.disabled = from + page.length === marked.length;
  }

  show(0);
  return make("section.card", make("div.toolbar", make("h2", `Gallery: ${item.name}`), status, previous, next), sheets);
}

document.querySelector("main").append(...cases.filter((item) => item.gallery).map(gallery));
