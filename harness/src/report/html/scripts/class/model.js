// The class as `grade` left it. Nothing here changes while the page is open.

import { cases, questions } from "shared/cases.js";
import { data } from "shared/data.js";

export const { students, failures, manual: manualParts } = data;

const studentsById = new Map(students.map((student) => [student.id, student]));
export const studentWithId = (id) => studentsById.get(id);

students.forEach((student, index) => {
  student.index = index;
  // A group's decisions are all made under its first member.
  student.first = students[student.firstMember];
});

for (const failure of failures) {
  failure.members.forEach((member) => (member.student = students[member.student]));
  failure.example = { student: students[failure.example.student], item: cases[failure.example.case] };
}
export const failureWithId = (id) => failures.find((failure) => failure.id === id);

export const galleryCases = cases.filter((item) => item.hasGallery);

export const hasRun = (student) => student.badges.length > 0;
export const badgeOf = (student, item) => data.badges[student.badges[item.index]];

/** What a case earned before any adjustment, or null. */
export function scoreOf(student, item) {
  const share = student.shares[item.index] ?? null;
  return share === null ? null : share * item.worth;
}

/** Parts are named as `--adjust` takes them. */
export const TOTAL = "";
const partNames = new Set([
  TOTAL,
  ...questions.map((question) => question.id),
  ...cases.map((item) => item.fullName),
  ...manualParts.map((part) => part.name),
]);
export const isPart = (name) => partNames.has(name);
export const isManual = (name) => manualParts.some((part) => part.name === name);
