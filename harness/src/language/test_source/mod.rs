//! Reading a course's tests without running them: what they are, what they need, and how to hide some of them.

mod blank;
mod classes;
mod outline;
mod reader;
mod syntax;
mod withhold;

pub(super) use classes::{Class, Classes, Definition, Variant};
pub(super) use outline::PieceKind;
pub use outline::{FoundTest, Outline, TestName};
pub use reader::{
    Adapted, Answer, Example, Layout, Needs, Recipe, Requirements, Role, Session, TestReader,
    TestSetting,
};
pub(super) use syntax::{Parsed, children};
pub use withhold::{Exposure, Leak, Secrets, withhold};
