//! The Python files that run beside a student's, in the sandbox.

use crate::language::job::embedded;
use crate::outcome::Files;

pub const DRIVER: &str = "driver.py";
pub const WARM: &str = "warm.py";
pub const PRECOMPILE: &str = "precompile.py";

macro_rules! from_the_driver_folder {
    ($($name:literal),* $(,)?) => {
        embedded(&[$(($name, include_str!(concat!("driver/", $name)))),*])
    };
}

pub fn files() -> Files {
    from_the_driver_folder![
        "assertions.py",
        "chance.py",
        "clock.py",
        "colours.txt",
        "driver.py",
        "errors.py",
        "forks.py",
        "gradescope.py",
        "headless.py",
        "keyboard.py",
        "loading.py",
        "notebooks.py",
        "precompile.py",
        "program.py",
        "pytest_runner.py",
        "recorder.py",
        "results.py",
        "scenes.py",
        "steps.py",
        "syntax.py",
        "testing.py",
        "unittest_runner.py",
        "values.py",
        "variables.py",
        "warm.py",
        "watch.py",
    ]
}
