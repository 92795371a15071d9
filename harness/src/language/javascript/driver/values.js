// Values in the neutral form of the steps protocol.
"use strict";

const { format } = require("util");

const DEEPEST = 32;
const MOST_PARTS = 200000;
const MOST_CHARACTERS = 2000000;

class Unsendable extends Error {}

function encode(value) {
  try {
    return convert(value, [], { parts: MOST_PARTS, characters: MOST_CHARACTERS });
  } catch (trouble) {
    return { other: trouble instanceof Unsendable ? trouble.message : "a value that cannot be read" };
  }
}

function convert(value, within, room) {
  room.parts -= 1;
  if (typeof value === "string") room.characters -= value.length;
  if (room.parts < 0 || room.characters < 0) throw new Unsendable("a value too large to compare");
  if (value === undefined || value === null) return null;
  if (typeof value === "number") return convertNumber(value);
  if (typeof value === "bigint") {
    return Number.isSafeInteger(Number(value)) ? Number(value) : { number: String(value) };
  }
  if (typeof value === "function" || typeof value === "symbol") return { other: `a ${typeof value}` };
  if (typeof value !== "object") return value;

  if (within.includes(value)) throw new Unsendable("a value that contains itself");
  if (within.length >= DEEPEST) throw new Unsendable("a value that is nested too deeply");
  const inner = (part) => convert(part, [...within, value], room);
  const pairs = (entries) => ({ map: Array.from(entries, ([key, item]) => [inner(key), inner(item)]) });
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    if (value.length > room.parts) throw new Unsendable("a value too large to compare");
    return Array.from(value, inner);
  }
  if (value instanceof Set) return { set: Array.from(value, inner) };
  if (value instanceof Map) return pairs(value);
  // Dates, promises and generators keep their contents out of sight, and must not pass for empty objects.
  if (Object.prototype.toString.call(value) !== "[object Object]") return { other: `a ${typeName(value)}` };
  return pairs(Object.entries(value));
}

function convertNumber(value) {
  if (Number.isFinite(value)) return value;
  if (Number.isNaN(value)) return { number: "nan" };
  return { number: value > 0 ? "inf" : "-inf" };
}

/** What `typeof` says, or for an object its class. */
function typeName(value) {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  return classNames(value)[0] || "Object";
}

/** An object's class, then those that it inherits from. */
function classNames(object) {
  const names = [];
  for (let base = Object.getPrototypeOf(object); base; base = Object.getPrototypeOf(base)) {
    if (base.constructor) names.push(base.constructor.name);
  }
  return names;
}

/** By the class's own `toString` if it has one, and otherwise as `console.log` shows it. */
function show(value) {
  return (hasOwnToString(value) ? String(value) : format(value)).slice(0, MOST_CHARACTERS);
}

function hasOwnToString(value) {
  const method = typeof value === "object" && value !== null && value.toString;
  return typeof method === "function" && !String(method).includes("[native code]");
}

module.exports = { encode, typeName, classNames, show };
