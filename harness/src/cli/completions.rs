//! `turnmark completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Arguments, Exit, print};

/// Print a script with which your shell completes turnmark's commands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(turnmark completions bash)
  turnmark completions fish > ~/.config/fish/completions/turnmark.fish
  turnmark completions powershell | Out-String | Invoke-Expression")]
pub struct Completions {
    /// Your shell
    shell: Shell,
}

impl Completions {
    pub(super) fn execute(&self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut Arguments::command(),
            "turnmark",
            &mut script,
        );
        print(&String::from_utf8(script)?)?;
        Ok(Exit::Passed)
    }
}
