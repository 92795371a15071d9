// Changes to marks as a list: what, why, who and when, with a way to withdraw each.

import { studentWithId } from "class/model.js";
import { withName } from "dialogs/name.js";
import { toast } from "dialogs/toast.js";
import { decide, pendingFor, withdrawalOf } from "marking/decisions.js";
import { changeInWords, isSamePerson, isWithdrawal, slotOf } from "marking/rows.js";
import { tutor } from "marking/storage.js";
import { button, make } from "shared/dom.js";
import { counted } from "shared/format.js";

function isInForce(row) {
  if (!row.when) return !isWithdrawal(row);
  return row.isInForce && !pendingFor(studentWithId(row.student)).some((other) => slotOf(other) === slotOf(row));
}

/** Groups the rows that are one decision, about several cases or students. */
export function alike(rows) {
  const groups = new Map();
  for (const row of rows) {
    const key = JSON.stringify([row.set, row.add, row.reason, row.by, row.when, row.isSaved, isInForce(row)]);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(row);
  }
  return [...groups.values()];
}

export function historyEntry(rows, ...more) {
  const [row] = rows;
  const parts = [...new Set(rows.map(({ part }) => part || "The total"))];
  const state = row.isSaved ? "saved" : "not saved yet";
  const when = row.when ? new Date(row.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : state;
  return make(
    isInForce(row) || isWithdrawal(row) ? "li" : "li.replaced",
    make(
      "p.row",
      make("b.name", { title: parts.join("\n") }, parts.length === 1 ? parts[0] : counted(parts.length, "part")),
      make("span.score", changeInWords(row)),
    ),
    more,
    row.reason && make("p.reason", row.reason),
    make(
      "p.row.quiet",
      make("span.name", `${row.by}, ${when}`),
      isInForce(row) && button("button.link.withdraw", () => withName(() => withdraw(rows)), "Withdraw"),
    ),
  );
}

/** Only a row in a person's own name withdraws their adjustment, so its reason says who really did. */
function withdraw(rows) {
  const reason = (row) => (isSamePerson(row.by, tutor.get()) ? "" : `Withdrawn by ${tutor.get()}.`);
  toast("Withdrawn.", decide(rows.map((row) => withdrawalOf(studentWithId(row.student), row, reason(row)))));
}

/** Every change to one student's marks, the latest first. */
export function historyOf(student) {
  const applied = student.adjustments.map((row) => ({ ...row, student: student.id }));
  return alike([...applied, ...pendingFor(student)])
    .reverse()
    .map((rows) => historyEntry(rows));
}
