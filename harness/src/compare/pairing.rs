//! Pairing two collections one to one. Under a tolerance, the first partner that fits may be another's only one.

use std::collections::VecDeque;

/// The first of `count` expected items for which no pairing with the `count` actual items has room.
/// It is linear when each item fits the one of the same index, so sort both sides first.
pub fn first_unpaired(count: usize, fits: impl Fn(usize, usize) -> bool) -> Option<usize> {
    let mut partner: Vec<_> = (0..count)
        .map(|index| fits(index, index).then_some(index))
        .collect();
    let mut owner = partner.clone();
    'items: for item in 0..count {
        if partner[item].is_some() {
            continue;
        }
        // A breadth-first search for a chain of swaps that ends at a free item, trying near indexes first.
        let mut reached_from = std::collections::HashMap::new();
        let mut queue = VecDeque::from([item]);
        while let Some(expected) = queue.pop_front() {
            let outwards =
                (0..count).flat_map(|gap| [expected.checked_sub(gap + 1), Some(expected + gap)]);
            for actual in outwards.flatten().filter(|&actual| actual < count) {
                if !fits(expected, actual) || reached_from.contains_key(&actual) {
                    continue;
                }
                reached_from.insert(actual, expected);
                if let Some(holder) = owner[actual] {
                    queue.push_back(holder);
                    continue;
                }
                let mut freed = Some(actual);
                while let Some(actual) = freed {
                    let taker = reached_from[&actual];
                    owner[actual] = Some(taker);
                    freed = partner[taker].replace(actual);
                }
                continue 'items;
            }
        }
        return Some(item);
    }
    None
}
