//! A line that misses a pattern with `[..]`: fills the wildcards from the line, so that only the slip is left.

use super::single;
use crate::compare::align::{Edit, align};
use crate::compare::likeness::{Atom, Likeness, fold};
use crate::compare::line::signs;
use crate::compare::mismatch::Finding;
use crate::compare::pattern::Want;
use crate::outcome::slip::TextFault;

const MOST_ATOMS: usize = 300;

pub fn explain(pieces: &[String], line: &str, likeness: Likeness) -> Finding {
    if let Some(filled) = fill(pieces, line, likeness) {
        return single::explain(&filled, line, likeness);
    }
    let form = Want::Pieces(pieces.to_vec()).form();
    let shown = form.text();
    let fault =
        signs::unreadable(&shown, line).map_or(TextFault::WrongForm { form }, TextFault::Line);
    Finding::from(fault).showing_whole(Some(&shown), Some(line))
}

/// `None` if the line is too long, or too far from the pattern for a filling to mean anything.
fn fill(pieces: &[String], line: &str, likeness: Likeness) -> Option<String> {
    let atoms = pieces
        .iter()
        .flat_map(|piece| std::iter::once(None).chain(likeness.atoms(piece).map(Some)));
    let wanted: Vec<_> = atoms.skip(1).take(MOST_ATOMS).collect();
    let found: Vec<_> = likeness.atoms(line).take(MOST_ATOMS).collect();
    if wanted.len().max(found.len()) == MOST_ATOMS {
        return None;
    }
    let price = |want: usize, atom: usize| match (wanted[want], found[atom]) {
        (Some(a), b) if likeness.same_atom(a, b) => 0,
        (Some(Atom::Character(a)), Atom::Character(b)) if fold(a) == fold(b) => 1,
        (Some(Atom::Character(a)), Atom::Character(b))
            if a.is_alphanumeric() != b.is_alphanumeric() =>
        {
            15
        }
        _ => 9,
    };
    let steps = align(
        (wanted.len(), found.len()),
        |want| wanted[want].is_none(),
        price,
    );
    // Unless the spaces around a wildcard are there, what it stands for is a guess.
    let is_edge = |want: usize| {
        let neighbours = [want.checked_sub(1), Some(want + 1)].into_iter().flatten();
        matches!(wanted[want], Some(Atom::Character(' ')))
            && neighbours
                .filter_map(|at| wanted.get(at))
                .any(Option::is_none)
    };
    if steps
        .iter()
        .any(|step| matches!(step.edit, Edit::Changed | Edit::Missing) && is_edge(step.expected))
    {
        return None;
    }
    let mut filled = String::new();
    let mut kept = 0;
    for step in &steps {
        let atom = match step.edit {
            Edit::Same | Edit::Absorbed => Some(found[step.actual]),
            Edit::Changed | Edit::Missing => wanted[step.expected],
            Edit::Extra => None,
        };
        let pairs = matches!(step.edit, Edit::Same | Edit::Changed);
        kept += usize::from(pairs && price(step.expected, step.actual) <= 1);
        match atom {
            Some(Atom::Character(c)) => filled.push(c),
            Some(Atom::Number(digits)) => filled.push_str(digits),
            None => {}
        }
    }
    (3 * kept >= 2 * wanted.iter().flatten().count() && !likeness.same(&filled, line))
        .then_some(filled)
}
