//! What a hunter owns.

pub struct Hunter {
    pub gold: u64,
    pub cheddar: u64,
    pub points: u64,
    pub trap: Trap,
}

impl Default for Hunter {
    fn default() -> Self {
        Self {
            gold: 125,
            cheddar: 0,
            points: 0,
            trap: Trap::CardboardAndHook,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Trap {
    CardboardAndHook,
    HighStrainSteel,
    HotTub,
}

impl Trap {
    pub fn name(self) -> &'static str {
        match self {
            Self::CardboardAndHook => "Cardboard and Hook Trap",
            Self::HighStrainSteel => "High Strain Steel Trap",
            Self::HotTub => "Hot Tub Trap",
        }
    }
}
