//! Mousehunt, question 6: the cheese shop.

use std::process::ExitCode;

use references::Result;
use references::console::Console;
use references::mousehunt::dialogue::shop;
use references::mousehunt::rules::hunter::Hunter;
use references::steps::{self, Action, Program, Reply, Step};

fn main() -> ExitCode {
    steps::run(Shop)
}

struct Shop;

impl Program for Shop {
    const NAMES: &[&str] = &["buy_cheese", "display_inventory"];

    fn main(&mut self, console: &mut Console) -> Result {
        shop::visit(console, &mut Hunter::default())
    }

    fn answer(&mut self, step: &Step, console: &mut Console) -> Result<Reply> {
        match step.action()? {
            Action::Call("buy_cheese") => step.apply("buy_cheese(gold)", |(gold,)| {
                shop::buy_cheese(console, gold).map(|purchase| [purchase.spent, purchase.bought])
            }),
            Action::Call("display_inventory") => step.apply(
                "display_inventory(gold, cheese, trap)",
                |(gold, cheddar, trap): (_, _, String)| {
                    shop::display_inventory(console, gold, cheddar, &trap)
                },
            ),
            _ => Ok(Reply::missing(Self::NAMES)),
        }
    }
}
