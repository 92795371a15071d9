//! Which line is at fault: one that is changed, missing, extra or out of order.

use super::series::{Neighbours, are_alike, extra_lines};
use super::{block, breaks, fill, grid, single};
use crate::compare::align::{Edit, GAP, Sketch, Step, align};
use crate::compare::draw::first;
use crate::compare::likeness::without_numbers;
use crate::compare::lines::{Texts, is_blank};
use crate::compare::mismatch::{Finding, LINE_BREAK, NOWHERE};
use crate::compare::pattern::{Pattern, Want};
use crate::compare::walk::Stuck;
use crate::outcome::slip::TextFault;

/// How many lines of each side are lined up. A bound on size, unlike one on time, explains alike on any machine.
const WINDOW: usize = 150;
/// How many lines are searched for what follows a `...`.
const SEARCH: usize = 1000;

pub fn explain(texts: &Texts, pattern: &Pattern, stuck: Stuck) -> Finding {
    let scene = Scene::new(texts, pattern, stuck);
    let at = scene.at;
    let wanted: Vec<_> = pattern.wants[at.want..]
        .iter()
        .map_while(Want::literal)
        .collect();
    let found: Vec<_> = texts
        .lines(&texts.actual)
        .skip(at.line)
        .take(wanted.len() + SEARCH)
        .collect();
    let earlier = scene.earlier_lines();
    let matched = pattern.wants[..at.want]
        .iter()
        .rev()
        .map_while(Want::literal)
        .take(earlier.len())
        .count();
    let grid = grid::around(&wanted, &found, &earlier[..matched], texts.likeness);
    let across_lines = grid
        .as_ref()
        .filter(|grid| grid::is_transposed(grid))
        .map(|_| TextFault::Transposed);
    let across_lines = block::explain(&wanted, &found, &earlier)
        .or(across_lines)
        .or_else(|| breaks::explain(&wanted, &found));
    // A blank line is the lesser fault if the line after it is broken up.
    let blanks = found.iter().take_while(|line| is_blank(line)).count();
    if blanks > 0
        && let Some(fault @ TextFault::ExtraLineBreak { .. }) =
            breaks::explain(&wanted, &found[blanks..])
    {
        let finding = Finding::from(fault).showing(wanted[0], found[blanks]);
        return Finding {
            column: LINE_BREAK,
            ..finding
        }
        .at(at.line + blanks);
    }
    let mut finding = match (across_lines, wanted.first(), found.first()) {
        (Some(fault), Some(want), Some(line)) if want != line => {
            Finding::from(fault).showing(want, line)
        }
        _ => scene.finding(),
    };
    match finding.fault {
        // The statement to mend is the one that printed the text before the break, not the next line's indent.
        TextFault::MissingLineBreak { .. } => {
            let before = wanted.first().map_or("", |want| want.trim_end());
            finding.column = before.len().saturating_sub(1);
        }
        TextFault::ExtraLineBreak { .. } => finding.column = LINE_BREAK,
        _ => {}
    }
    if let Some(difference) = &mut finding.difference {
        difference.grid = grid;
    }
    // A line that was looked for in every line of the window belongs to none of them.
    let is_nowhere = matches!(finding.fault, TextFault::MissingLines { .. })
        && scene.steps[scene.fault].actual == scene.lines.len();
    finding.at(if is_nowhere { NOWHERE } else { at.line })
}

/// The lines about the fault, lined up with what was wanted.
struct Scene<'a> {
    texts: &'a Texts<'a>,
    pattern: &'a Pattern<'a>,
    /// `steps` count from these two.
    wants: &'a [Want],
    lines: Vec<&'a str>,
    steps: Vec<Step>,
    /// The index in `steps` of the first fault.
    fault: usize,
    at: Stuck,
}

impl<'a> Scene<'a> {
    fn new(texts: &'a Texts<'a>, pattern: &'a Pattern<'a>, stuck: Stuck) -> Self {
        let Window { from, length } = window(texts, pattern, stuck);
        let wants = &pattern.wants[from.want..pattern.wants.len().min(from.want + WINDOW)];
        let lines: Vec<_> = texts
            .lines(&texts.actual)
            .skip(from.line)
            .take(length)
            .collect();
        let mut steps = line_up(pattern, wants, &lines);
        let mut fault = steps.iter().position(Step::is_fault).unwrap_or(steps.len());
        if fault == steps.len() {
            steps.push(Step {
                edit: Edit::Missing,
                expected: stuck.want - from.want,
                actual: lines.len(),
            });
        }
        // A blank line that is missing along with the text after it is the lesser fault.
        let lacks = |step: &Step| {
            wants
                .get(step.expected)
                .filter(|_| step.edit == Edit::Missing)
                .map(Want::is_blank)
        };
        let blanks = steps[fault..]
            .iter()
            .take_while(|step| lacks(step) == Some(true))
            .count();
        if steps.get(fault + blanks).and_then(lacks) == Some(false) {
            fault += blanks;
        }
        let at = Stuck {
            want: from.want + steps[fault].expected,
            line: from.line + steps[fault].actual,
        };
        Self {
            texts,
            pattern,
            wants,
            lines,
            steps,
            fault,
            at,
        }
    }

    fn finding(&self) -> Finding {
        let step = self.steps[self.fault];
        let (want, line) = (
            self.wants.get(step.expected),
            self.lines.get(step.actual).copied(),
        );
        let likeness = self.texts.likeness;
        let fault = match (step.edit, want, line) {
            (Edit::Changed | Edit::Missing, Some(Want::NewLine), _) => {
                return TextFault::NoNewMessage.into();
            }
            (Edit::Missing, Some(want), _) if self.follows_free_line(want) => {
                return TextFault::MissingFreeLine {
                    before: want.form(),
                }
                .into();
            }
            (_, Some(want), _) if self.is_out_of_order(want) => {
                TextFault::OutOfOrder { next: want.form() }
            }
            (Edit::Changed, Some(Want::Pieces(pieces)), Some(line)) => {
                return fill::explain(pieces, line, likeness);
            }
            (Edit::Changed, Some(Want::Line(text)), Some(line)) => {
                return single::explain(text, line, likeness);
            }
            (_, Some(Want::Line(text)), Some(line)) if self.is_wrong_answer(text, line) => {
                return single::explain(text, line, likeness);
            }
            (Edit::Extra, _, Some(line)) => self.extra(line),
            (_, Some(want), _) => self.missing(want),
            (_, None, _) => TextFault::Unexpected,
        };
        let wanted = want.filter(|want| want.has_text()).map(Want::text);
        Finding::from(fault).showing_whole(wanted.as_deref(), line)
    }

    /// In a list of answers of the right length, some wrong ones line up with their neighbours by chance.
    fn is_wrong_answer(&self, want: &str, line: &str) -> bool {
        let wanted = || self.pattern.wants.iter().filter_map(Want::literal);
        let recurs = |text: &str| {
            !is_blank(text) && wanted().filter(|other| *other == text).nth(1).is_some()
        };
        let is_answer = are_alike(want, line) || (recurs(want) && recurs(line));
        is_answer && !self.texts.likeness.same(want, line) && self.has_right_length()
    }

    /// The steps from the fault on that make the same edit.
    fn run(&self) -> impl Iterator<Item = &Step> {
        let steps = &self.steps[self.fault..];
        steps.iter().take_while(|step| step.edit == steps[0].edit)
    }

    /// About the fault, without the `skipped` lines that are missing there.
    fn neighbours(&self, skipped: usize) -> Neighbours<'_> {
        let (before, after) = self.pattern.wants.split_at(self.at.want);
        Neighbours::new(before, after.get(skipped..).unwrap_or_default())
    }

    fn has_right_length(&self) -> bool {
        !self.pattern.wants.contains(&Want::AnyLines)
            && self.texts.lines(&self.texts.actual).count() == self.pattern.wants.len()
    }

    fn extra(&self, line: &str) -> TextFault {
        let run = self
            .run()
            .take_while(|step| is_blank(self.lines[step.actual]) == is_blank(line));
        if is_blank(line) {
            return TextFault::ExtraBlankLines {
                count: run.count(),
                in_series: self.has_right_length() && self.neighbours(0).start_a_series(),
            };
        }
        let count = if self.at.want == self.pattern.wants.len() {
            self.texts
                .lines(&self.texts.actual)
                .skip(self.at.line)
                .count()
        } else {
            run.count()
        };
        extra_lines(self.texts, line, count, &self.neighbours(0))
    }

    fn missing(&self, want: &Want) -> TextFault {
        let count = self.run().count();
        if want.is_blank() {
            return TextFault::MissingBlankLines { count };
        }
        let rest = &self.pattern.wants[self.at.want..];
        let has_ended = self
            .texts
            .lines(&self.texts.actual)
            .nth(self.at.line)
            .is_none();
        let skipped = if has_ended { rest.len() } else { count };
        let in_series = self.neighbours(skipped).end_a_series_with(&want.text());
        // After `...`, the end of the text is only where the search for the line gave up.
        let is_searched_for =
            self.pattern.wants[..self.at.want].contains(&Want::AnyLines) && self.at.line > 0;
        if !has_ended || is_searched_for {
            return TextFault::MissingLines {
                first: want.form(),
                count,
                in_series,
            };
        }
        TextFault::StopsShort {
            next: want.form(),
            missing: if rest.contains(&Want::AnyLines) {
                0
            } else {
                rest.len()
            },
            moment: self.texts.moment(),
            in_series,
        }
    }

    /// What was printed before the fault, in this turn and then in earlier ones, the latest line first.
    fn earlier_lines(&self) -> Vec<&'a str> {
        let from = self.at.line.saturating_sub(block::LONGEST_ROUND);
        let own: Vec<_> = self
            .texts
            .lines(&self.texts.actual)
            .take(self.at.line)
            .skip(from)
            .collect();
        let turns = self
            .texts
            .context
            .earlier
            .iter()
            .rev()
            .flat_map(|turn| turn.lines().rev());
        own.into_iter()
            .rev()
            .chain(turns)
            .take(block::LONGEST_ROUND)
            .collect()
    }

    /// Whether the line that seems to be missing is there, but was taken by a lone `[..]` before it.
    fn follows_free_line(&self, want: &Want) -> bool {
        let is_after_free = self.pattern.wants[..self.at.want]
            .last()
            .is_some_and(Want::is_free);
        let taken = self
            .at
            .line
            .checked_sub(1)
            .and_then(|line| self.texts.lines(&self.texts.actual).nth(line));
        is_after_free && !want.is_free() && taken.is_some_and(|line| self.pattern.fits(want, line))
    }

    /// Whether the lines are all there but not in their places, or a `...` took the one that is wanted here.
    fn is_out_of_order(&self, next: &Want) -> bool {
        let with =
            |edits: &'static [Edit]| self.steps.iter().filter(|step| edits.contains(&step.edit));
        let mut spare: Vec<_> = with(&[Edit::Changed, Edit::Extra])
            .map(|step| self.lines[step.actual])
            .collect();
        let unmet: Vec<_> = with(&[Edit::Changed, Edit::Missing])
            .filter_map(|step| self.wants.get(step.expected))
            .collect();
        if !next.has_text() || next.is_blank() || unmet.iter().all(|want| want.is_blank()) {
            return false;
        }
        let mut take = |want| {
            spare
                .iter()
                .position(|line| self.pattern.fits(want, line))
                .map(|index| spare.swap_remove(index))
        };
        // Where the same answers recur, one that is wrong each way is no sign of a wrong order.
        let recurs = self
            .wants
            .iter()
            .filter(|want| *want == next)
            .nth(1)
            .is_some();
        let is_permutation =
            unmet.iter().all(|want| take(want).is_some()) && spare.is_empty() && !recurs;
        let was_absorbed = self.steps[self.fault].edit == Edit::Missing
            && with(&[Edit::Absorbed]).any(|step| self.pattern.fits(next, self.lines[step.actual]));
        is_permutation || was_absorbed
    }
}

struct Window {
    from: Stuck,
    /// How many of the program's lines are taken.
    length: usize,
}

/// Matching may have latched on to the wrong line after any `...`, so everything from the first one is looked at
/// again, if it is small enough.
fn window(texts: &Texts, pattern: &Pattern, stuck: Stuck) -> Window {
    let Some(open) = pattern.wants[..stuck.want]
        .iter()
        .position(|want| *want == Want::AnyLines)
    else {
        return Window {
            from: stuck,
            length: WINDOW,
        };
    };
    if pattern.wants.len() - open <= WINDOW
        && texts.lines(&texts.actual).nth(open + SEARCH).is_none()
    {
        return Window {
            from: Stuck {
                want: open,
                line: open,
            },
            length: SEARCH,
        };
    }
    if pattern.wants[stuck.want - 1] == Want::AnyLines {
        return Window {
            from: Stuck {
                want: stuck.want - 1,
                ..stuck
            },
            length: SEARCH,
        };
    }
    Window {
        from: stuck,
        length: WINDOW,
    }
}

fn line_up(pattern: &Pattern, wants: &[Want], lines: &[&str]) -> Vec<Step> {
    // Lines are also alike when only their numbers differ.
    let sketches = |text: &str| {
        (!is_blank(text)).then(|| [text, &without_numbers(first(text, 500), '0')].map(Sketch::of))
    };
    let wanted: Vec<_> = wants
        .iter()
        .map(|want| {
            sketches(&if want.is_free() {
                "?".into()
            } else {
                want.form().pieces.concat()
            })
        })
        .collect();
    let found: Vec<_> = lines.iter().map(|line| sketches(line)).collect();
    let price = |want: usize, line: usize| match (&wanted[want], &found[line]) {
        _ if pattern.fits(&wants[want], lines[line]) => 0,
        (Some(a), Some(b)) => 17 - 15 * (a[0].similarity(&b[0]) + a[1].similarity(&b[1])) / 200,
        (None, None) if wants[want].has_text() => 2,
        _ => 2 * GAP + 1,
    };
    align(
        (wants.len(), lines.len()),
        |want| wants[want] == Want::AnyLines,
        price,
    )
}
