// Numbers and names as text.

/** Far less than any mark that is shown, and far more than the error of adding floats. */
export const TINY = 1e-7;

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Halves round away from zero, as they do in the gradebook. */
export function rounded(number, places = 2) {
  const scale = 10 ** places;
  return (Math.sign(number) * Math.round(Math.abs(number) * scale + TINY)) / scale + 0;
}

export const signed = (number) => `${number < 0 ? "−" : "+"}${rounded(Math.abs(number))}`;

export const outOf = (score, worth) => `${score === null ? "–" : rounded(score)} / ${rounded(worth)}`;

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const titled = (question) => (question.title ? `${question.id}: ${question.title}` : question.id);
