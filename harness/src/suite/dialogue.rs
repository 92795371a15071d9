//! The `dialogue` notation: a session as the terminal shows it, with typed input between markers.

use crate::outcome::{Input, Turn};

pub const MARKER: [&str; 2] = ["<<", ">>"];

pub fn parse(text: &str, [open, close]: [&str; 2]) -> Result<Vec<Turn>, String> {
    if open.is_empty() || close.is_empty() {
        return Err("neither half of `marker` can be empty".into());
    }
    let mut turns = Vec::new();
    let mut shown = String::new();
    for line in text.split_inclusive('\n') {
        // Spaces after the marker cannot be seen, so they cannot matter.
        let Some((prompt, typed)) = line
            .trim_end()
            .strip_suffix(close)
            .and_then(|line| line.split_once(open))
        else {
            shown += line;
            continue;
        };
        if turns
            .last()
            .is_some_and(|turn: &Turn| turn.typed == Some(Input::End))
        {
            return Err(format!(
                "nothing can be typed after {open}EOF{close}, which ends the input"
            ));
        }
        let typed = if typed == "EOF" {
            Input::End
        } else {
            Input::Line(typed.to_owned())
        };
        turns.push(Turn {
            shown: std::mem::take(&mut shown) + prompt,
            typed: Some(typed),
        });
    }
    turns.push(Turn { shown, typed: None });
    Ok(turns)
}

/// The text that [`parse`] reads as these turns. `None` if output could be mistaken for input, or "EOF" was typed.
pub fn write(turns: &[Turn], [open, close]: &[String; 2]) -> Option<String> {
    let written = |turn: &Turn| match &turn.typed {
        Some(Input::Line(line)) => format!("{}{open}{line}{close}\n", turn.shown),
        Some(Input::End) => format!("{}{open}EOF{close}\n", turn.shown),
        None => turn.shown.clone(),
    };
    let text: String = turns.iter().map(written).collect();
    (parse(&text, [open, close]).ok()? == turns).then_some(text)
}

/// Whether a turn of a dialogue is just `...`, and so accepts anything.
pub fn accepts_anything(expected_turn: &str) -> bool {
    expected_turn.trim() == "..."
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turns(text: &str) -> Vec<(String, Option<Input>)> {
        parse(text, ["<<", ">>"])
            .unwrap()
            .into_iter()
            .map(|turn| (turn.shown, turn.typed))
            .collect()
    }

    fn line(text: &str) -> Option<Input> {
        Some(Input::Line(text.into()))
    }

    #[test]
    fn splits_at_markers_that_end_a_line() {
        assert_eq!(
            turns("a <<b>> c\nName: << Ann >>  \n<<>>\n<<EOF>>\nBye\n"),
            [
                ("a <<b>> c\nName: ".into(), line(" Ann ")),
                (String::new(), line("")),
                (String::new(), Some(Input::End)),
                ("Bye\n".into(), None)
            ]
        );
    }

    #[test]
    fn typed_text_may_hold_the_markers() {
        assert_eq!(
            turns(">>> <<1 << 2 >> 1>>\n")[0],
            (">>> ".into(), line("1 << 2 >> 1"))
        );
    }

    #[test]
    fn refuses_input_after_the_end() {
        assert!(
            parse("<<EOF>>\n<<more>>\n", ["<<", ">>"])
                .unwrap_err()
                .contains("after <<EOF>>")
        );
    }
}
