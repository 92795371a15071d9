// Rows of an `--adjust` file: `student`, `part`, `set`, `add`, `reason` and `by`, all as text.

import { rounded, signed } from "shared/format.js";

const spelling = (name) => name.split(/[\s_]+/).filter(Boolean).join(" ").toLowerCase();

export const isSamePerson = (one, other) => spelling(one) === spelling(other);

/** Of two rows about the same work that have the same slot, the later replaces the earlier. */
export const slotOf = (row) => JSON.stringify([row.part, spelling(row.by)]);

export const saysTheSame = (one, other) =>
  slotOf(one) === slotOf(other) && ["set", "add", "reason"].every((cell) => one[cell] === other[cell]);

export const isWithdrawal = (row) => !row.set && !row.add;

/** Marks as a cell, to as many places as `grade` keeps. */
export const cellOf = (marks) => String(rounded(marks, 6));

/** The marks of a cell, which may be a percentage of `worth`. */
export const marksOf = (cell, worth) => (cell.endsWith("%") ? (parseFloat(cell) * worth) / 100 : Number(cell));

/** What a person typed, such as "1,5" or "10 %", as a cell. Null if it is no amount. */
export function readAmount(text) {
  const found = text.trim().match(/^(\d{1,6}(?:[.,]\d*)?|[.,]\d+)\s*(%?)$/);
  return found && cellOf(Number(found[1].replace(",", "."))) + found[2];
}

export function changeInWords(row) {
  const unit = (row.set || row.add).endsWith("%") ? "%" : "";
  if (row.set) return `set to ${rounded(parseFloat(row.set))}${unit}`;
  if (!row.add) return "withdrawn";
  return parseFloat(row.add) === 0 ? "confirmed" : signed(parseFloat(row.add)) + unit;
}
