// The address after `#` says all that is shown, so that links, Back and a reload work.

const listeners = [];

/** Such as `{view: "student", id: "4711", params: {list: "queue"}}`. */
export function currentRoute() {
  const [, view, query] = location.hash.match(/^(?:#\/?)?([^?]*)\??(.*)$/s);
  const { id, ...params } = Object.fromEntries(new URLSearchParams(query));
  return { view, id, params };
}

/** Empty parameters are left out. */
export function href(view, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

/** The new view is there at once, so the very next key acts on it. */
export function go(address) {
  history.pushState(null, "", address);
  listeners.forEach((listener) => listener());
}

/** Notes in the address a change that the view has already made. Back does not stop at it. */
export function amendRoute(changes) {
  const { view, id, params } = currentRoute();
  history.replaceState(history.state, "", href(view, { id, ...params, ...changes }));
}

export function onRoute(listener) {
  listeners.push(listener);
  addEventListener("popstate", listener);
}
