//! One submission through one suite: locate, build, run, judge, diagnose, score.

mod answers;
mod batch;
mod build;
mod canary;
mod checker;
mod command;
mod context;
mod diagnose;
mod find;
mod fresh;
mod in_order;
mod judge;
mod locate;
mod machine;
mod marker;
mod observation;
mod parallel;
mod player;
mod reference;
mod reports;
mod run;
mod score;
mod script;
mod shell;
mod source;
mod together;
mod work;

pub use answers::Answer;
pub use find::{Sought, find};
pub use judge::{is_same_type, written};
pub use marker::Marker;
pub use observation::Observation;
pub use parallel::in_parallel;
pub use score::{score, score_alone};
pub use script::Script;
pub use work::Work;
