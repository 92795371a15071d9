// Saving decisions as the CSV that `grade --adjust` takes.

import { toast } from "dialogs/toast.js";
import { noteSaved, pendingDecisions } from "marking/decisions.js";
import { tutor } from "marking/storage.js";
import { data } from "shared/data.js";
import { make } from "shared/dom.js";
import { counted } from "shared/format.js";

const BYTE_ORDER_MARK = "\uFEFF";

/** What a spreadsheet would run as a formula gets a `'` in front, which `grade` takes off again. */
const textCell = (text) => `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;

function line({ student, part, set, add, reason, by }) {
  return [textCell(student), textCell(part), set, add, textCell(reason), textCell(by)].join(",");
}

export function fileName() {
  const words = `${data.suite} ${tutor.get()}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${["adjust", ...words].join("-")}.csv`;
}

export function saveDecisions() {
  const rows = pendingDecisions();
  if (!rows.length) return toast("There are no decisions to save.");
  const lines = ["student,part,set,add,reason,by", ...rows.map(line), ""];
  const file = new Blob([BYTE_ORDER_MARK, lines.join("\r\n")], { type: "text/csv" });
  make("a", { href: URL.createObjectURL(file), download: fileName() }).click();
  noteSaved(rows);
  toast(`Downloading ${fileName()}, with ${counted(rows.length, "decision")}.`);
}
