//! One visit to the hunt: what each call of the horn brings, and when the hunter has missed too often.

use super::hunter::Hunter;
use crate::Result;
use crate::draws::Draws;

const CHANCE_OF_A_CATCH: f64 = 0.5;
const BROWN_MOUSE_GOLD: u64 = 125;
const BROWN_MOUSE_POINTS: u64 = 115;
const DISCOURAGING_STREAK: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Attempt {
    NoHorn,
    NoCheese,
    Missed,
    Caught,
}

#[derive(Default)]
pub struct Hunt {
    attempts_without_a_catch: u32,
}

impl Hunt {
    pub fn attempt(
        &mut self,
        hunter: &mut Hunter,
        sounded_horn: bool,
        draws: &mut Draws,
    ) -> Result<Attempt> {
        let attempt = if !sounded_horn {
            Attempt::NoHorn
        } else if hunter.cheddar == 0 {
            Attempt::NoCheese
        } else {
            hunter.cheddar -= 1;
            if draws.draw()? <= CHANCE_OF_A_CATCH {
                Attempt::Caught
            } else {
                Attempt::Missed
            }
        };

        if attempt == Attempt::Caught {
            hunter.gold += BROWN_MOUSE_GOLD;
            hunter.points += BROWN_MOUSE_POINTS;
            self.attempts_without_a_catch = 0;
        } else {
            self.attempts_without_a_catch += 1;
        }
        Ok(attempt)
    }

    pub fn is_discouraging(&self) -> bool {
        self.attempts_without_a_catch >= DISCOURAGING_STREAK
    }

    pub fn persevere(&mut self) {
        self.attempts_without_a_catch = 0;
    }
}
