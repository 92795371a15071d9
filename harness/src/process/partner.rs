//! A trusted command that answers each line that it is sent with a line of its own.

use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail};

use crate::outcome::{MB, clip, decode};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Partner {
    child: Child,
    questions: Sender<String>,
    answers: Receiver<String>,
    errors: fs::File,
}

impl Partner {
    pub fn start(argv: &[String], folder: &Path) -> Result<Self> {
        let errors = tempfile::tempfile()?;
        let program = which::which_in(&argv[0], std::env::var_os("PATH"), folder)
            .with_context(|| format!("the command `{}` was not found", argv[0]))?;
        let mut child = Command::new(program)
            .args(&argv[1..])
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(errors.try_clone()?)
            .spawn()
            .context("it could not start")?;
        let mut input = child.stdin.take().expect("it was piped");
        let mut output = BufReader::new(child.stdout.take().expect("it was piped"));
        // Threads do the waiting, so that one which neither reads nor writes cannot hold us up.
        let (questions, asked) = channel::<String>();
        thread::spawn(move || asked.iter().try_for_each(|line| writeln!(input, "{line}")));
        let (answered, answers) = sync_channel(1);
        thread::spawn(move || {
            let mut line = String::new();
            while (&mut output)
                .take(MB)
                .read_line(&mut line)
                .is_ok_and(|length| length > 0)
                && answered.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        Ok(Self {
            child,
            questions,
            answers,
            errors,
        })
    }

    pub fn ask(&mut self, line: String) -> Result<String> {
        // If it has ended, that shows as the want of an answer.
        let _ = self.questions.send(line);
        match self.answers.recv_timeout(PATIENCE) {
            Ok(answer) => Ok(answer),
            Err(RecvTimeoutError::Timeout) => {
                bail!("it gave no answer in {PATIENCE:?}. It must flush each line that it prints")
            }
            Err(RecvTimeoutError::Disconnected) => {
                bail!("it ended without an answer, saying {}", self.last_words()?)
            }
        }
    }

    fn last_words(&mut self) -> Result<String> {
        let mut said = Vec::new();
        self.errors.rewind()?;
        (&self.errors).take(MB).read_to_end(&mut said)?;
        Ok(clip(
            decode(&said).trim_end().lines().last().unwrap_or("nothing"),
        ))
    }
}

impl Drop for Partner {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
