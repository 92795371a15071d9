//! City plans: the ten sites, random plans, and the assignment's list notation.

use serde_json::{Value, json};

use super::turtle::Point;
use crate::draws::Draws;
use crate::{Result, Stop};

/// The middle of each building's base, back row first.
const SITES: [Point; 10] = [
    [-225.0, 0.0],
    [25.0, 0.0],
    [275.0, 0.0],
    [-375.0, -25.0],
    [-125.0, -25.0],
    [125.0, -25.0],
    [375.0, -25.0],
    [-275.0, -50.0],
    [-25.0, -50.0],
    [225.0, -50.0],
];
const STYLES: [(Style, &str); 4] = [
    (Style::A, "A"),
    (Style::B, "B"),
    (Style::C, "C"),
    (Style::D, "D"),
];
const MOST_FLOORS: u8 = 10;
const EXAMPLE: &str = "[[2, 'D', 6, 'X'], [3, 'C', 5, 'O']]";

#[derive(Clone, Copy, Debug)]
pub struct Building {
    pub(super) site: u8,
    pub(super) style: Style,
    pub(super) floors: u8,
    /// Option `X`: a construction sign takes the place of the roof.
    pub(super) is_unfinished: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Style {
    A,
    B,
    C,
    D,
}

/// Builds on a site with a 70% chance, and leaves a building unfinished with a 20% chance.
pub fn random_plan(draws: &mut Draws) -> Result<Vec<Building>> {
    let mut plan = Vec::new();
    for site in 1..=SITES.len() as u8 {
        if draws.draw()? < 0.7 {
            let (style, _) = STYLES[(draws.draw()? * STYLES.len() as f64) as usize];
            let floors = 1 + (draws.draw()? * f64::from(MOST_FLOORS)) as u8;
            plan.push(Building {
                site,
                style,
                floors,
                is_unfinished: draws.draw()? < 0.2,
            });
        }
    }
    Ok(plan)
}

/// Reads a plan as Python prints it, or as it is pasted from a document with curled quotes.
pub fn parse(text: &str) -> Result<Vec<Building>> {
    let json = text.replace(['\'', '‘', '’', '“', '”'], "\"");
    let json: String = json
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace(", ]", "]")
        .replace(",]", "]");
    let list = serde_json::from_str(&json);
    from_list(
        &list.map_err(|_| Stop::fault("the plan", format!("expected a list such as {EXAMPLE}")))?,
    )
}

pub fn from_list(list: &Value) -> Result<Vec<Building>> {
    let entries = list
        .as_array()
        .ok_or_else(|| Stop::fault("the plan", format!("expected a list such as {EXAMPLE}")))?;
    let mut plan: Vec<Building> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let fault = |why: &str| Stop::fault(&format!("building {} of the plan", index + 1), why);
        let building = Building::read(entry).map_err(fault)?;
        if plan.iter().any(|other| other.site == building.site) {
            return Err(fault(&format!(
                "site {} already has a building",
                building.site
            )));
        }
        plan.push(building);
    }
    Ok(plan)
}

pub fn to_list(plan: &[Building]) -> Value {
    let option = |building: &Building| if building.is_unfinished { "X" } else { "O" };
    plan.iter()
        .map(|each| {
            json!([
                each.site,
                STYLES[each.style as usize].1,
                each.floors,
                option(each)
            ])
        })
        .collect()
}

/// As Python prints it.
pub fn to_text(plan: &[Building]) -> String {
    to_list(plan)
        .to_string()
        .replace('"', "'")
        .replace(',', ", ")
}

impl Building {
    pub(super) fn position(&self) -> Point {
        SITES[usize::from(self.site) - 1]
    }

    fn read(entry: &Value) -> std::result::Result<Self, &'static str> {
        let Some([site, style, floors, option]) = entry.as_array().map(Vec::as_slice) else {
            return Err("expected [site, style, floors, option]");
        };
        let up_to = |most: u8, number: &Value| {
            (1..=most).find(|candidate| number.as_u64() == Some(u64::from(*candidate)))
        };
        let letter = |text: &Value| text.as_str().unwrap_or_default().to_uppercase();
        Ok(Self {
            site: up_to(SITES.len() as u8, site)
                .ok_or("the site must be a whole number from 1 to 10")?,
            style: STYLES
                .iter()
                .find(|(_, name)| *name == letter(style))
                .ok_or("the style must be 'A', 'B', 'C' or 'D'")?
                .0,
            floors: up_to(MOST_FLOORS, floors)
                .ok_or("the floors must be a whole number from 1 to 10")?,
            is_unfinished: match letter(option).as_str() {
                "X" => true,
                "O" => false,
                _ => return Err("the option must be the letter 'X' or 'O'"),
            },
        })
    }
}
