
// A class's data, made ready for the scripts that follow.

const find = (id) => document.getElementById(id);
const { students, questions } = data;
const cases = questions.flatMap((question) => question.cases.map((item) => Object.assign(item, { question })));
cases.forEach((item, index) => Object.assign(item, { index, fullName: `${item.question.id}/${item.name}` }));
for (const student of students) {
  student.cells = student.cells ? student.cells.split(",").map(Number) : [];
  student.label = student.name && student.name !== student.id ? `${student.name} (${student.id})` : student.id;
}

const kinds = [];
for (const [[kind, words], places] of data.kinds) places.forEach((place) => (kinds[place] = { kind, words }));
/** Undefined for a student whose work was not run. */
const kindOf = (student, item) => kinds[student.cells[item.index]];
const standing = (student) => student.total ?? (student.missing ? "missing" : "no mark");

const blocks = [...document.querySelectorAll("script[data-first]")];

/** What `Shelf::put` gave this number to. Its block is unpacked the first time. */
async function fromShelf(number) {
  const block = blocks.findLast((block) => Number(block.dataset.first) <= number);
  block.lines ??= unpack(block.textContent);
  return JSON.parse((await block.lines)[number - block.dataset.first]);
}

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  return text.split("\n");
}

async function explain(student, item) {
  const outcome = await fromShelf(student.cells[item.index]);
  return explanation({ ...outcome, message: outcome.message ?? "This case passed." }, item.hint);
}
