//! `scenes`: calls that draw, and what each drawing must be like.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::steps::arguments;
use crate::outcome::{Point, Request};

const WITHIN: f64 = 1.0;

/// What a drawing must be like. Other scenes are known by their index in the case.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scene {
    pub name: Option<String>,
    /// `None` for all that the program draws.
    pub call: Option<Request>,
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

impl SceneTable {
    pub(super) fn read(&self, earlier: &[Self]) -> Result<Scene, String> {
        let find = |name: &String| {
            let index = earlier
                .iter()
                .position(|scene| scene.name.as_ref() == Some(name));
            index.ok_or_else(|| format!("no earlier scene of this case is named \"{name}\""))
        };
        if self.name.as_ref().is_some_and(|name| find(name).is_ok()) {
            return Err("two scenes of this case have this name".into());
        }
        let args = arguments(self.args.as_deref().unwrap_or_default())?;
        let scene = Scene {
            name: self.name.clone(),
            call: self
                .call
                .clone()
                .filter(|name| !name.is_empty())
                .map(|name| Request::Call { name, args }),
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
        if let Some(mistake) = self.mistake(&scene) {
            return Err(mistake.into());
        }
        Ok(Scene {
            draws: self.draws,
            ..scene
        })
    }

    /// `scene` is all of it but `draws`.
    fn mistake(&self, scene: &Scene) -> Option<&'static str> {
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
        let is_inside_out = |[low, high]: [Point; 2]| low[0] >= high[0] || low[1] >= high[1];
        if self.args.is_some() && self.call.is_none() {
            Some("`args` goes with `call`")
        } else if self.moved_by.is_some() && scene.same_as.is_empty() {
            Some("`moved_by` goes with `same_as`")
        } else if self.draws == Some(false) && scene.asserts_something() {
            Some("a scene with `draws = false` has nothing else to check")
        } else if self
            .centred_on
            .is_some_and(|centre| centre.x.or(centre.y).is_none())
        {
            Some("`centred_on` needs `x`, `y` or both")
        } else if !numbers.all(f64::is_finite) {
            Some("a position cannot be inf or nan")
        } else if self.fits_in.is_some_and(is_inside_out) {
            Some("`fits_in` is [[left, bottom], [right, top]]")
        } else if scene.within <= 0.0 {
            Some("`within` must be more than 0, because a turtle's arithmetic is not exact")
        } else {
            None
        }
    }
}
