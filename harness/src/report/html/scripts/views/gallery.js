// Each student's drawings for the cases with `gallery = true`. Only the page that is shown is unpacked.

import { badgeOf, galleryCases } from "class/model.js";
import { selected, studentHref } from "class/selection.js";
import { outcomeOf } from "class/stored.js";
import { fill, make, prose } from "shared/dom.js";
import { picture } from "shared/explanation.js";
import { badge } from "shared/results.js";
import { ListState, pager, searchBox, totalOf } from "views/controls.js";

const STUDENTS_IN_A_PAGE = 12;

export function galleryView({ params }) {
  const state = new ListState(params, refresh);
  const pages = pager(state, STUDENTS_IN_A_PAGE);
  const tiles = make("div.gallery");

  function refresh() {
    const inGallery = { ...state.params, list: "gallery" };
    fill(tiles, pages.pageOf(selected(inGallery)).map((student) => tile(student, inGallery)));
  }

  refresh();
  const element = make("div.page", make("div.row.toolbar", searchBox(state), pages.element), tiles);
  return { element, refresh, title: "Gallery", tab: "gallery" };
}

function tile(student, params) {
  return make(
    "a.card.student",
    { href: studentHref(student, params) },
    make("span.row", make("b.name", { title: student.label }, student.label), totalOf(student)),
    galleryCases.map((item) => sheet(student, item)),
  );
}

/** A program that crashed may have drawn part of its picture, so any failure is shown with it. */
export function sheet(student, item) {
  const element = make("div.sheet");
  outcomeOf(student, item).then(({ sheet: drawing, message }) => {
    const verdict = badgeOf(student, item);
    fill(
      element,
      galleryCases.length > 1 && make("p.quiet", item.fullName),
      verdict.kind !== "passed" && make("p.fault", badge(verdict), " ", prose(message)),
      drawing ? picture(drawing, `The drawings of ${student.label}`) : make("p.quiet", "Nothing was drawn."),
    );
  });
  return element;
}
