mod compare;
mod outcome;
mod rules;
mod suite;

fn main() {}
