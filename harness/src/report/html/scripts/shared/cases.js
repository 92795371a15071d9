// The cases of the suite in one list, numbered as turnmark numbers them.

import { data } from "shared/data.js";

export const questions = data.questions;
export const cases = [];

for (const question of questions) {
  for (const item of question.cases) {
    cases.push(Object.assign(item, { question, index: cases.length, fullName: `${question.id}/${item.name}` }));
  }
}
