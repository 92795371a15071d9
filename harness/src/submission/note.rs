//! What was mended in a submission, or set aside, before it was marked.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Unpacked {
        archive: String,
    },
    Unwrapped {
        folder: String,
    },
    Renamed {
        from: String,
        to: String,
    },
    /// The file is there under both names, since either could be the one that the program opens.
    AlsoNamed {
        file: String,
        name: String,
    },
    /// `copy` would be read as `name`, but another copy with other contents could be too.
    RivalCopy {
        copy: String,
        name: String,
    },
    LeftOut {
        name: String,
        why: Refusal,
    },
    /// The last of `count` attempts was taken. `made` is its time, as the download writes it.
    LastAttempt {
        count: usize,
        made: String,
    },
    LateOnCanvas,
    /// The current folder is no submission, so a command from the command line runs without it.
    TooLargeToCopy,
}

/// Why a file was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotAFile,
    LeadsOutside,
    BrokenZip,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unpacked { archive } => write!(f, "Unpacked {archive}."),
            Self::Unwrapped { folder } => write!(f, "Looked inside the folder {folder}/"),
            Self::Renamed { from, to } => write!(f, "Read {from} as {to}."),
            Self::AlsoNamed { file, name } => write!(f, "Read {file} also as {name}."),
            Self::RivalCopy { copy, name } => {
                write!(f, "Did not read {copy} as {name}: there is another copy.")
            }
            Self::LeftOut { name, why } => write!(f, "Left out {name}: {why}."),
            Self::LastAttempt { count, made } => {
                write!(f, "Of {count} attempts, took the one made {made}.")
            }
            Self::LateOnCanvas => f.write_str("Canvas says that this was handed in late."),
            Self::TooLargeToCopy => f.write_str(
                "This folder is too large to copy, so the command gets only the files that it names.",
            ),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAFile => "it is a link, or not an ordinary file",
            Self::LeadsOutside => "its path leads outside the submission",
            Self::BrokenZip => "it is not a zip that can be opened",
        })
    }
}
