//! Larry's lesson: a catch takes both a baited trap and the horn.

use super::hunter::Trap;

pub const LEFT_HAND: Trap = Trap::HighStrainSteel;
pub const RIGHT_HAND: Trap = Trap::HotTub;

pub fn trap_in(hand: &str) -> Option<Trap> {
    match hand {
        "left" => Some(LEFT_HAND),
        "right" => Some(RIGHT_HAND),
        _ => None,
    }
}

pub enum Lesson {
    Caught,
    HalfReady,
    Unready,
}

pub fn lesson(has_trap: bool, sounded_horn: bool) -> Lesson {
    match (has_trap, sounded_horn) {
        (true, true) => Lesson::Caught,
        (true, false) | (false, true) => Lesson::HalfReady,
        (false, false) => Lesson::Unready,
    }
}
