//! Where a text stands in a dialogue.

/// The default suits piped output and a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The text ends at an input, so its final newlines count.
    pub before_input: bool,
    /// What earlier turns printed, for `[new]`.
    pub earlier: &'a [&'a str],
}
