//! Finding the typed lines in a terminal's transcript, where they end lines of output and nothing marks them.

use super::Line;

pub struct Transcript<'a> {
    inputs: Vec<&'a str>,
    outputs: Vec<&'a str>,
}

/// For each input, the index of its line in the output: as early as can be, and as late.
pub struct Placing {
    earliest: Vec<usize>,
    latest: Vec<usize>,
}

impl<'a> Transcript<'a> {
    pub fn new(input: &'a str, output: &'a str) -> Self {
        Self {
            inputs: input.lines().collect(),
            outputs: output.lines().collect(),
        }
    }

    pub fn has_input(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// Places every input, in order, after some text that `prompts` accepts.
    pub fn place(&self, prompts: impl Fn(&str) -> bool) -> Option<Placing> {
        let fits =
            |input: &str, line: usize| self.outputs[line].strip_suffix(input).is_some_and(&prompts);
        let (mut forwards, mut backwards) = (0..self.outputs.len(), (0..self.outputs.len()).rev());
        let earliest = self
            .inputs
            .iter()
            .map(|input| forwards.find(|line| fits(input, *line)));
        let latest = self
            .inputs
            .iter()
            .rev()
            .map(|input| backwards.find(|line| fits(input, *line)));
        let (earliest, mut latest) = (
            earliest.collect::<Option<_>>()?,
            latest.collect::<Option<Vec<_>>>()?,
        );
        latest.reverse();
        Some(Placing { earliest, latest })
    }

    /// The prompts of the inputs that can stand in only one place.
    pub fn sure_prompts(&self, placing: &Placing) -> Vec<&'a str> {
        let places = placing
            .earliest
            .iter()
            .zip(&placing.latest)
            .zip(&self.inputs);
        let sure = places.filter(|((early, late), _)| early == late);
        sure.filter_map(|((line, _), input)| self.outputs[*line].strip_suffix(input))
            .collect()
    }

    pub fn lines(&self, placing: &Placing) -> Vec<Line<'a>> {
        let mut lines: Vec<Line> = self.outputs.iter().map(|line| (*line, None)).collect();
        for (line, input) in placing.earliest.iter().zip(&self.inputs) {
            lines[*line] = (
                self.outputs[*line].strip_suffix(input).unwrap_or_default(),
                Some(input),
            );
        }
        lines
    }
}

impl Placing {
    pub fn is_sure(&self) -> bool {
        self.earliest == self.latest
    }
}
