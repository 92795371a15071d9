// The decisions made in this browser, laid over those that `grade` has already applied.
// Beside its cells, a decision has `isSaved`, `wasEverSaved`, and `known`: how many adjustments its student had then.

import { isPart, studentWithId } from "class/model.js";
import { isWithdrawal, saysTheSame, slotOf } from "marking/rows.js";
import { keptDecisions } from "marking/storage.js";

const workOf = (row) => studentWithId(row.student)?.first;
const keyOf = (row) => JSON.stringify([workOf(row)?.id ?? row.student, slotOf(row)]);
const belongsHere = (row) => workOf(row) && isPart(row.part);
const isApplied = (row) => workOf(row).adjustments.slice(row.known).some((applied) => saysTheSame(applied, row));
const appliedTo = (student) => student.adjustments.filter((applied) => applied.isInForce);

let index = {};

/** Worked out once for each state of the storage. */
function indexed() {
  const kept = keptDecisions.get();
  if (index.kept === kept) return index;
  index = { kept, pending: kept.filter((row) => belongsHere(row) && !isApplied(row)), byWork: new Map() };
  for (const row of index.pending) {
    index.byWork.set(workOf(row), [...(index.byWork.get(workOf(row)) ?? []), row]);
  }
  return index;
}

/** Those that this report does not hold yet, oldest first. */
export const pendingDecisions = () => indexed().pending;
export const pendingFor = (student) => indexed().byWork.get(student.first) ?? [];
export const unsavedCount = () => pendingDecisions().filter((row) => !row.isSaved).length;

/** Those about students or parts that this report does not have. They wait for one that does. */
export const strayDecisions = () => keptDecisions.get().filter((row) => !belongsHere(row));

/** The adjustments that count for a student, with any that are `proposed` made last. */
export function inForce(student, proposed = []) {
  const rows = [...appliedTo(student), ...pendingFor(student), ...proposed];
  const latest = new Map(rows.map((row) => [slotOf(row), row]));
  return [...latest.values()].filter((row) => !isWithdrawal(row));
}

export const withdrawalOf = (student, { part, by }, reason = "") => {
  return { student: student.first.id, part, set: "", add: "", reason, by };
};

/** Gives a function that undoes them. */
export function decide(rows) {
  const earlier = rows.map((row) => {
    const replaced = inForce(workOf(row)).find((other) => slotOf(other) === slotOf(row));
    return replaced ? { ...replaced, student: row.student } : withdrawalOf(workOf(row), row);
  });
  const kept = new Map(keptDecisions.get().map((row) => [keyOf(row), row]));
  for (const { student, part, set, add, reason, by } of rows) {
    const row = { student, part, set, add, reason: reason.trim(), by };
    const replaced = kept.get(keyOf(row));
    // A file that has been saved may have been applied since, so the next one must overrule it.
    const wasEverSaved = Boolean(replaced?.wasEverSaved) && !isApplied(replaced);
    kept.delete(keyOf(row));
    if (wasEverSaved || isNews(row)) {
      kept.set(keyOf(row), { ...row, isSaved: false, wasEverSaved, known: workOf(row).adjustments.length });
    }
  }
  keptDecisions.set([...kept.values()]);
  return () => decide(earlier);
}

function isNews(row) {
  const applied = appliedTo(workOf(row)).find((other) => slotOf(other) === slotOf(row));
  return applied ? !saysTheSame(applied, row) : !isWithdrawal(row);
}

export function noteSaved(rows) {
  const saved = new Set(rows);
  const noted = (row) => (saved.has(row) ? { ...row, isSaved: true, wasEverSaved: true } : row);
  keptDecisions.set(keptDecisions.get().map(noted));
}
