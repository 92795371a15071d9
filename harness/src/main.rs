mod compare;
mod outcome;
mod suite;

fn main() {}
