// A grid is one stop for Tab, and the arrow keys move within it.

const controlOf = (cell) => cell?.querySelector("a, button");

export function moveByArrows(grid) {
  grid.tHead.querySelectorAll("button").forEach((control) => (control.tabIndex = -1));
  controlOf(grid.tHead.querySelector("th.who")).tabIndex = 0;
  grid.addEventListener("keydown", (event) => {
    const target = neighbour(grid, event.target.closest("td, th"), event.key);
    if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    controlOf(target)?.focus();
  });
}

/** Null at the grid's edge, and undefined for a key that does not move. */
function neighbour(grid, cell, key) {
  const row = cell.parentElement;
  const column = [...row.cells].slice(0, cell.cellIndex).reduce((sum, before) => sum + before.colSpan, 0);
  const inRow = (index) => {
    let reached = 0;
    return [...(grid.rows[index]?.cells ?? [])].find((other) => (reached += other.colSpan) > column) ?? null;
  };
  const moves = {
    ArrowLeft: () => cell.previousElementSibling,
    ArrowRight: () => cell.nextElementSibling,
    ArrowUp: () => inRow(row.rowIndex - 1),
    ArrowDown: () => inRow(row.rowIndex + 1),
    Home: () => row.firstElementChild,
    End: () => row.lastElementChild,
  };
  return moves[key]?.();
}
