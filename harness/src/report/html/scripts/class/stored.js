// The bulky things of a class's report, which are unpacked only when they are wanted.

const blocks = [...document.querySelectorAll("script[data-first]")];
const unpacked = new Map();
let unpacking = 0;

/** What `Store::put` gave this number to. */
export async function stored(number) {
  const block = blocks.findLast((block) => Number(block.dataset.first) <= number);
  if (!unpacked.has(block)) unpacked.set(block, unpack(block.textContent));
  const lines = await unpacked.get(block);
  return JSON.parse(lines[number - block.dataset.first]);
}

export async function outcomeOf(student, item) {
  const { outcomes } = await stored(student.details);
  return stored(outcomes[item.index]);
}

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  document.body.ariaBusy = String(++unpacking > 0);
  const text = await new Response(stream).text();
  document.body.ariaBusy = String(--unpacking > 0);
  return text.split("\n");
}
