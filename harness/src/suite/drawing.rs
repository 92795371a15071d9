//! `scenes`: calls that draw, and what each drawing must be like.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::case::Place;
use super::file::{CaseTable, StepTable};
use super::{Comparison, Diagnostic, Step};
use crate::outcome::Point;

const WITHIN: f64 = 1.0;

/// What a step's drawing must be like. Other scenes are known by their place in the case.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scene {
    pub name: Option<String>,
    pub draws: Option<bool>,
    pub centred_on: Option<Centre>,
    pub stands_on: Option<f64>,
    pub fits_in: Option<[Point; 2]>,
    pub taller_than: Option<usize>,
    pub same_as: Vec<usize>,
    pub moved_by: Point,
    pub differs_from: Vec<usize>,
    pub within: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Centre {
    pub x: Option<f64>,
    pub y: Option<f64>,
}

/// One scene: what a call draws, and what that must be like.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SceneTable {
    /// What later scenes and pictures call it.
    name: Option<String>,
    /// The function that draws it. Without one, the scene is all that the program draws.
    call: Option<String>,
    /// The arguments of `call`.
    #[schemars(with = "Option<Vec<serde_json::Value>>")]
    args: Option<Vec<toml::Value>>,
    /// Whether it must draw something, or nothing. Every other expectation needs something drawn.
    draws: Option<bool>,
    /// Where its middle must be: x, y or both. With x alone, the middle of its base will also do.
    #[serde(alias = "centered_on")]
    centred_on: Option<Centre>,
    /// The y of its lowest point.
    stands_on: Option<f64>,
    /// The box that must hold it, as [[left, bottom], [right, top]].
    fits_in: Option<[Point; 2]>,
    /// An earlier scene that it must be taller than.
    taller_than: Option<String>,
    /// The earlier scenes that, drawn together, have the same lines as this one.
    same_as: Option<Vec<String>>,
    /// How far the scenes of `same_as` are moved first, as [right, up].
    moved_by: Option<Point>,
    /// Earlier scenes with each of which it must share less than half of its shapes.
    differs_from: Option<Vec<String>>,
    /// How far a point may be from where it should be; 1 by default.
    within: Option<f64>,
}

impl Scene {
    pub fn asserts_something(&self) -> bool {
        self.draws.is_some()
            || self.centred_on.is_some()
            || self.stands_on.is_some()
            || self.fits_in.is_some()
            || self.taller_than.is_some()
            || !self.same_as.is_empty()
            || !self.differs_from.is_empty()
    }
}

/// A case's scenes, as the steps that draw them.
pub(super) fn steps(
    case: &CaseTable,
    how: &Comparison,
    place: Place<'_>,
) -> Result<Vec<Step>, Diagnostic> {
    let tables = case.scenes.as_deref().unwrap_or_default();
    if case.steps.is_some() && !tables.is_empty() {
        return Err(place.fault("scenes", "a case has `steps` or `scenes`, not both"));
    }
    if case.gallery == Some(true) && tables.is_empty() {
        return Err(place.fault(
            "gallery",
            "`gallery` shows a case's `scenes`, and this case has none",
        ));
    }
    let step = |index: usize| {
        let table = &tables[index];
        let call = Some(table.call.clone().unwrap_or_default());
        let step = Step::new(
            &StepTable {
                call,
                args: table.args.clone(),
                ..StepTable::default()
            },
            how,
        )?;
        Ok(Step {
            scene: Some(table.read(&tables[..index])?),
            ..step
        })
    };
    let located =
        |index| step(index).map_err(|why: String| place.fault(&format!("scenes.{index}"), why));
    (0..tables.len()).map(located).collect()
}

impl SceneTable {
    fn read(&self, earlier: &[Self]) -> Result<Scene, String> {
        let find = |name: &String| {
            let place = earlier
                .iter()
                .position(|scene| scene.name.as_ref() == Some(name));
            place.ok_or_else(|| format!("no earlier scene of this case is named \"{name}\""))
        };
        let scene = Scene {
            name: self.name.clone(),
            draws: None,
            centred_on: self.centred_on,
            stands_on: self.stands_on,
            fits_in: self.fits_in,
            taller_than: self.taller_than.as_ref().map(find).transpose()?,
            same_as: self
                .same_as
                .iter()
                .flatten()
                .map(find)
                .collect::<Result<_, _>>()?,
            moved_by: self.moved_by.unwrap_or_default(),
            differs_from: self
                .differs_from
                .iter()
                .flatten()
                .map(find)
                .collect::<Result<_, _>>()?,
            within: self.within.unwrap_or(WITHIN),
        };
        let centre = self
            .centred_on
            .iter()
            .flat_map(|centre| [centre.x, centre.y]);
        let points = self
            .fits_in
            .into_iter()
            .flatten()
            .chain(self.moved_by)
            .flatten();
        let mut numbers = centre
            .chain([self.stands_on, self.within])
            .flatten()
            .chain(points);
        let mistake = match () {
            () if self.name.as_ref().is_some_and(|name| find(name).is_ok()) => {
                "two scenes of this case have this name"
            }
            () if self.args.is_some() && self.call.is_none() => "`args` goes with `call`",
            () if self.moved_by.is_some() && scene.same_as.is_empty() => {
                "`moved_by` goes with `same_as`"
            }
            () if self.draws == Some(false) && scene.asserts_something() => {
                "a scene with `draws = false` has nothing else to check"
            }
            () if self
                .centred_on
                .is_some_and(|centre| centre.x.or(centre.y).is_none()) =>
            {
                "`centred_on` needs `x`, `y` or both"
            }
            () if !numbers.all(f64::is_finite) => "a position cannot be inf or nan",
            () if self
                .fits_in
                .is_some_and(|[low, high]| low[0] >= high[0] || low[1] >= high[1]) =>
            {
                "`fits_in` is [[left, bottom], [right, top]]"
            }
            () if scene.within <= 0.0 => {
                "`within` must be more than 0, because a turtle's arithmetic is not exact"
            }
            () => {
                return Ok(Scene {
                    draws: self.draws,
                    ..scene
                });
            }
        };
        Err(mistake.into())
    }
}
