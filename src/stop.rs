//! Why a program stops before its own end.

pub type Result<T = ()> = std::result::Result<T, Stop>;

#[derive(Debug)]
pub enum Stop {
    /// The input has ended or the output is closed. Nobody is there to tell, so the program leaves quietly.
    PlayerLeft,
    /// The program wanted one more random draw than it was given.
    OutOfDraws,
    /// The program cannot go on, for the reason given.
    Fault(String),
}

impl Stop {
    pub fn fault(subject: &str, cause: impl std::fmt::Display) -> Self {
        Self::Fault(format!("{subject}: {cause}"))
    }
}
