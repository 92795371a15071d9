//! What an order at the cheese shop comes to.

use std::num::IntErrorKind;

use super::hunter::Hunter;

pub const CHEDDAR_PRICE: u64 = 10;

#[derive(Clone, Copy, Default)]
pub struct Purchase {
    pub spent: u64,
    pub bought: u64,
}

impl Purchase {
    pub fn settle(self, hunter: &mut Hunter) {
        hunter.gold -= self.spent;
        hunter.cheddar += self.bought;
    }
}

pub enum Order {
    Filled(Purchase),
    TooDear,
    NotPositive,
    Withdrawn,
    NotUnderstood,
}

/// Judges a request such as `cheddar 3` from a customer who has `gold` to spend.
pub fn order(request: &str, gold: u64) -> Order {
    match request.split_whitespace().collect::<Vec<_>>()[..] {
        ["back"] => Order::Withdrawn,
        ["cheddar", quantity] => order_cheddar(quantity, gold),
        _ => Order::NotUnderstood,
    }
}

fn order_cheddar(quantity: &str, gold: u64) -> Order {
    match quantity.parse::<i64>().map_err(|error| *error.kind()) {
        Ok(..=0) | Err(IntErrorKind::NegOverflow) => Order::NotPositive,
        Ok(quantity) if quantity.unsigned_abs() <= gold / CHEDDAR_PRICE => {
            let bought = quantity.unsigned_abs();
            Order::Filled(Purchase {
                spent: bought * CHEDDAR_PRICE,
                bought,
            })
        }
        Ok(_) | Err(IntErrorKind::PosOverflow) => Order::TooDear,
        Err(_) => Order::NotUnderstood,
    }
}
