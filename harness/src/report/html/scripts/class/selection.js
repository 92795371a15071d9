// Which students a list holds, and in what order, by the parameters of its address.

import { badgeOf, failureWithId, hasRun, students } from "class/model.js";
import { href } from "class/route.js";
import { standing } from "marking/totals.js";
import { cases, questions } from "shared/cases.js";
import { TINY } from "shared/format.js";

const byName = new Intl.Collator("en", { numeric: true }).compare;
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** A student's view keeps the list that it was opened from, for Previous, Next and Close. */
export const studentHref = (student, params = {}) => href("student", { ...params, id: student.id });

export function selected(params) {
  const tests = [matchesSearch, hasFailure, hasMarks, isInShare, suitsList].map((test) => test(params));
  const chosen = students.filter((student) => tests.every((test) => test(student)));
  return sorted(chosen, params);
}

function matchesSearch({ search = "" }) {
  const words = searchable(search).split(/\s+/).filter(Boolean);
  return (student) => words.every((word) => searchable(`${student.label} ${student.group ?? ""}`).includes(word));
}

function hasFailure({ failure }) {
  const members = new Set(failureWithId(failure)?.members.map((member) => member.student.first));
  return (student) => !failure || members.has(student.first);
}

function hasMarks({ from, under = Infinity }) {
  return ({ total }) => !from || (total !== null && total + TINY >= Number(from) && total + TINY < Number(under));
}

/** Tutors divide a queue as cards are dealt. A share holds the same students on every machine. */
function isInShare({ share = 1, shares = 1 }) {
  return (student) => student.first.index % shares === share - 1;
}

/** A group's work is marked once. */
function suitsList({ list }) {
  if (list === "queue") return (student) => student === student.first;
  if (list === "gallery") return (student) => student === student.first && hasRun(student);
  return () => true;
}

/** `sort` is "name", "total", or a question's or a case's name after a colon. Those with no value go last. */
function sorted(chosen, { sort, descending }) {
  const keyOf = sortKey(sort);
  if (!keyOf) return chosen;
  const keys = new Map(chosen.map((student) => [student, keyOf(student)]));
  return chosen.sort((one, other) => {
    const [left, right] = [keys.get(one), keys.get(other)];
    if (left === null || right === null) return (left === null) - (right === null);
    return (descending ? -1 : 1) * (sort === "name" ? byName(left, right) : left - right);
  });
}

function sortKey(sort) {
  if (sort === "name") return (student) => student.label;
  if (sort === "total") return (student) => standing(student).soFar;
  const question = questions.findIndex(({ id }) => sort === `:${id}`);
  if (question >= 0) return (student) => standing(student).questions[question];
  const item = cases.find(({ fullName }) => sort === `:${fullName}`);
  return item && ((student) => (hasRun(student) ? Number(badgeOf(student, item).kind === "passed") : null));
}
