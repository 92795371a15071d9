mod outcome;
mod suite;

fn main() {}
