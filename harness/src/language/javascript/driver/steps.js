// Doing one step in the program's own scope.
"use strict";

const NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
const WORDS = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;
const AWAITS = /\bawait\b/;
const KEEP_SCOPE = "$turnmark(function(){return eval(arguments[0])});";
const BUILT_IN = new Set(Object.getOwnPropertyNames(globalThis));

/** A step names something that is not there. */
class Missing {
  constructor(names) {
    this.names = names;
  }
}

class Program {
  constructor() {
    /** Evaluates code where the program's names, and those of earlier steps, can be seen. */
    this.evaluate = null;
    this.source = "";
    this.latest = null;
  }

  /** Lets steps use what the program exports without declaring it, as in `exports.area = ...`. */
  shareExports() {
    const exported = this.evaluate("typeof module === 'undefined' ? {} : module.exports");
    const named = typeof exported === "function" ? { [exported.name]: exported } : {};
    for (const [name, value] of Object.entries({ ...named, ...exported })) {
      BUILT_IN.delete(name);
      Reflect.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    }
  }

  /** Gives `{ value }`, or a promise of that. */
  perform(step) {
    if ("do" in step) return this.run(`${KEEP_SCOPE}${step.do}\n;return {};`);
    if ("eval" in step) return this.run(`return { value: (${step.eval.replace(/;\s*$/, "")}\n) };`);
    if ("new" in step) {
      this.latest = new (this.variable(step.new).get())(...step.args);
      return {};
    }
    const place = this.place(step.call || step.get || step.set);
    if ("get" in step) return { value: place.get(), private: place.isPrivate };
    if ("set" in step) {
      place.set(step.value);
      return {};
    }
    const value = Reflect.apply(place.get(), place.owner, step.args);
    return value instanceof Promise ? value.then((settled) => ({ value: settled })) : { value };
  }

  run(body) {
    return this.evaluate(`(${AWAITS.test(body) ? "async " : ""}() => {${body}})()`);
  }

  place(name) {
    const dot = name.lastIndexOf(".");
    if (dot > 0) return member(this.place(name.slice(0, dot)).get(), name.slice(dot + 1));
    return this.latest ? member(this.latest, name) : this.variable(name);
  }

  variable(name) {
    if (!this.has(name)) {
      throw new Missing([...new Set(this.source.match(WORDS))].filter((word) => this.has(word)));
    }
    return {
      get: () => this.evaluate(name),
      set: (value) => this.evaluate(`(function () { ${name} = arguments[0]; })`)(value),
      isPrivate: false,
    };
  }

  has(name) {
    try {
      const value = NAME.test(name) && this.evaluate(`({ ${name} })`);
      return value && !(BUILT_IN.has(name) && value[name] === globalThis[name]);
    } catch (_) {
      return false;
    }
  }
}

function member(owner, name) {
  const key = [name, `_${name}`].find((spelling) => spelling in Object(owner));
  const hidden = hiddenField(owner, name);
  if (hidden) return hidden;
  if (key === undefined) throw new Missing(memberNames(owner));
  return { owner, get: () => owner[key], set: (value) => (owner[key] = value), isPrivate: key !== name };
}

/** A `#name` of the owner's class or of one above it. */
function hiddenField(owner, name) {
  for (let type = Object(owner).constructor; type && NAME.test(name); type = Object.getPrototypeOf(type)) {
    try {
      const get = type.$turnmark(`(owner) => owner.#${name}`);
      const set = type.$turnmark(`(owner, value) => { owner.#${name} = value; }`);
      // A public method of that name is what a call means.
      if (typeof get(owner) !== "function" && typeof owner[name] === "function") return null;
      return { owner, get: () => get(owner), set: (value) => set(owner, value), isPrivate: true };
    } catch (_) {
      // This class has no such field.
    }
  }
  return null;
}

function memberNames(owner) {
  const names = [];
  for (let holder = Object(owner); holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    names.push(...Object.getOwnPropertyNames(holder));
  }
  return names.filter((name) => name !== "$turnmark" && name !== "constructor");
}

module.exports = { Program, Missing };
