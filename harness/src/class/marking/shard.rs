//! `--shard I/N`: which students are one machine's.

use std::fmt;
use std::str::FromStr;

use crate::class::hash::hash;

const MOST_SHARDS: usize = 10_000;

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Shard {
    /// Shards differ in size by at most one. A student goes where their id's hash says, or to the next shard with
    /// room, so a late submission moves few others.
    pub fn choose<T>(self, items: &[T], id: impl Fn(&T) -> &str) -> Vec<&T> {
        let number = |item| u128::from_str_radix(&hash(&id(item)), 16).unwrap_or_default();
        let mut hashed: Vec<_> = items.iter().map(|item| (number(item), item)).collect();
        hashed.sort_by_key(|(hash, _)| *hash);
        let mut room: Vec<_> = (0..self.count)
            .map(|shard| (items.len() + self.count - 1 - shard) / self.count)
            .collect();
        hashed.retain(|(hash, _)| {
            let mut shard = (hash % self.count as u128) as usize;
            while room[shard] == 0 {
                shard = (shard + 1) % self.count;
            }
            room[shard] -= 1;
            shard + 1 == self.number
        });
        hashed.into_iter().map(|(_, item)| item).collect()
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text
            .split_once('/')
            .map(|(number, count)| (number.parse(), count.parse()))
        {
            Some((Ok(number), Ok(count)))
                if (1..=count).contains(&number) && count <= MOST_SHARDS =>
            {
                Ok(Self { number, count })
            }
            _ => Err(format!(
                "write I/N, such as 2/8, where I is from 1 to N and N is at most {MOST_SHARDS}"
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn shards(ids: &[String], count: usize) -> Vec<Vec<&String>> {
        (1..=count)
            .map(|number| Shard { number, count }.choose(ids, |id| id))
            .collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn shards_are_even_cover_the_class_and_barely_move(ids in prop::collection::btree_set("[a-z]{5}", 1..80), count in 1..7usize) {
            let ids: Vec<_> = ids.into_iter().collect();
            let (before, after) = (shards(&ids[1..], count), shards(&ids, count));
            prop_assert!(after.iter().all(|shard| shard.len().abs_diff(ids.len() / count) <= 1));
            let mut all: Vec<_> = after.concat().into_iter().cloned().collect();
            all.sort();
            prop_assert_eq!(&all, &ids);
            let moved = before.iter().zip(&after).flat_map(|(old, new)| old.iter().filter(|id| !new.contains(id)));
            prop_assert!(moved.count() < count);
        }
    }
}
