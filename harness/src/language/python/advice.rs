//! What an exception means, for someone who has not met it.

use crate::language::crash::{
    DIVIDED_BY_ZERO, ENDLESS_RECURSION, Exception, NO_FILE, NO_INPUT, NO_POSITION, NO_RIGHT,
    NOT_A_NUMBER,
};

const IS_NONE: &str = "It used a value that is None. A function gives None when it ends without `return`, and so do methods such as `sort` and `append`, which change a list in place.";
const TEXT_AND_NUMBER: &str = "It mixed text with a number. `int(...)` or `float(...)` turns text into a number, `str(...)` turns a number into text, and `input` always gives text.";

pub fn advice(exception: &Exception) -> Option<&'static str> {
    let message = exception.message.as_str();
    let says = |words: &str| message.contains(words);
    Some(match exception.name.as_str() {
        "EOFError" => NO_INPUT,
        // A test's stand-in for `input` raises this when its list of answers runs out.
        "StopIteration" if exception.trace.contains("input(") => NO_INPUT,
        "IndexError" => NO_POSITION,
        "KeyError" => "It looked up a key that is not in the dictionary.",
        "NameError" => {
            "It used a name that has no value yet. Check the spelling, and that it is set first."
        }
        "UnboundLocalError" => {
            "A function used one of its variables before giving it a value. A variable that a function assigns to is the function's own, even if there is one of that name outside."
        }
        "ValueError" if has_several_numbers(message) => {
            "It tried to read one number from a line that holds several. Part the line with `split()`, and convert each piece."
        }
        "ValueError" if says("invalid literal") || says("could not convert") => NOT_A_NUMBER,
        "ValueError" if says("values to unpack") => {
            "The number of names before the `=` or `in` is not the number of values."
        }
        "TypeError" | "AttributeError" if says("NoneType") => IS_NONE,
        "TypeError" => type_error(message),
        "AttributeError" if says("object has no attribute") => {
            "Check the spelling, and that the value is of the type that you meant. An object of your own class has an attribute only once `self.NAME = ...` has run."
        }
        "RuntimeError" if says("changed size during iteration") => {
            "It added or removed items while a loop was going through them. Loop over a copy instead."
        }
        "ZeroDivisionError" => DIVIDED_BY_ZERO,
        "RecursionError" => ENDLESS_RECURSION,
        "TurtleGraphicsError" if message.starts_with("bad color string") => {
            "That colour is misspelt, or only some computers know it. Use a common name, or digits such as \"#1e90ff\"."
        }
        "TurtleGraphicsError" if message.starts_with("bad color sequence") => {
            "Red, green and blue go from 0 to 1, or from 0 to 255 after `colormode(255)`."
        }
        "ModuleNotFoundError" => {
            "It imports a module that is neither in the submission nor installed."
        }
        "FileNotFoundError" => NO_FILE,
        "PermissionError" => NO_RIGHT,
        _ => return None,
    })
}

/// Whether the text that could not be converted is numbers with spaces between them.
fn has_several_numbers(message: &str) -> bool {
    let text = message
        .split_once(": '")
        .map_or("", |(_, text)| text.trim_end_matches('\''));
    let mut words = text.split_whitespace();
    words.clone().count() > 1 && words.all(|word| word.parse::<f64>().is_ok())
}

fn type_error(message: &str) -> &'static str {
    let says = |words: &str| message.contains(words);
    let has_type = |name: &str| says(&format!("'{name}'")) || says(&format!("\"{name}\""));
    let is_operation = says("not supported between") || says("unsupported operand");
    let has_text = (is_operation && has_type("str")) || says("concatenate str");
    if (has_text && (has_type("int") || has_type("float")))
        || says("'str' object cannot be interpreted as an integer")
    {
        TEXT_AND_NUMBER
    } else if says("'float' object cannot be interpreted") || says("or slices, not float") {
        "It needs a whole number there. `/` always gives a float, and `//` divides whole numbers."
    } else if says("object is not callable") {
        "It put brackets after a value that is not a function. Look for a variable with a function's name, or for a missing operator."
    } else if says("'str' object does not support item assignment") {
        "A string cannot be changed. Build a new one instead."
    } else if says("takes 0 positional arguments but 1 was given") {
        "Its `def` has no parameter for that argument. A method needs `self` as its first."
    } else if says("positional argument") || says("keyword argument") {
        "The call does not fit the parameters in the function's `def`."
    } else {
        "It used a value of the wrong type, or called a function with the wrong arguments."
    }
}
