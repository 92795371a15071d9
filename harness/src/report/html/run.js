
// One submission's page. Each cause is open where it first occurs.

const outcomes = data.questions.flatMap((question) => question.cases.map((item) => item.outcome));
const causes = new Set();
const isFirstOfItsCause = ({ outcome, hint }) => {
  const cause = outcome.details?.cause ?? hint;
  return outcome.kind !== "passed" && !causes.has(cause) && Boolean(causes.add(cause));
};
const explain = ({ outcome, hint }) => explanation({ ...outcome, message: outcome.message ?? "This case passed." }, hint);
const passed = outcomes.filter((outcome) => outcome.kind === "passed").length;

document.body.append(
  make(
    "main.narrow",
    make(
      "header",
      make("div", make("p.eyebrow", "Result"), make("h1", data.suite)),
      make("dl.figures", figure("Marks", marks(data.score, data.worth)), figure("Cases passed", marks(passed, outcomes.length))),
    ),
    data.score === null && make("p.warning", "There is no total, because some cases could not be marked."),
    data.withheld > 0 && make("p.quiet", `Cases that you cannot see yet are worth ${data.withheld} more.`),
    data.notes.map((note) => make("p.quiet", note)),
    data.questions.map((question) =>
      make("div.card", questionResult(question, question.score, (item) => item.outcome, explain, isFirstOfItsCause)),
    ),
  ),
);
