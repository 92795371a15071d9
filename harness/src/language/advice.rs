//! What exceptions and signals mean, for someone who has not met them.

const NO_INPUT: &str = "It asked for input when there was none left.";
const NO_RIGHT: &str =
    "While it is marked, a program can use only its own folder, and has no network.";

pub fn for_exception(exception: &str, message: &str) -> Option<&'static str> {
    Some(match exception {
        "EOFError" => NO_INPUT,
        "NoSuchElementException" if message.is_empty() || message == "No line found" => {
            "It asked for input when there was none left. A second Scanner, or a closed one, does that too."
        }
        "IndexError"
        | "ArrayIndexOutOfBoundsException"
        | "StringIndexOutOfBoundsException"
        | "IndexOutOfBoundsException" => {
            "It asked for a position that does not exist. Positions start at 0, and an empty string or list has none."
        }
        "KeyError" => "It looked up a key that is not in the dictionary.",
        "NameError" => {
            "It used a name that has no value yet. Check the spelling, and that it is set first."
        }
        "UnboundLocalError" => "A function used one of its variables before giving it a value.",
        "ValueError"
            if !message.starts_with("invalid literal")
                && !message.starts_with("could not convert") =>
        {
            return None;
        }
        "ValueError" | "NumberFormatException" | "InputMismatchException" => {
            "It tried to read a number from text that is not one."
        }
        "TypeError" | "AttributeError" if message.contains("NoneType") => {
            "It used a value that is None. A function gives None when it ends without `return`."
        }
        "TypeError" => {
            "It used a value of the wrong type, or called a function with the wrong arguments."
        }
        "ZeroDivisionError" => "It divided by zero.",
        "ArithmeticException" if message.contains("zero") => "It divided by zero.",
        "NullPointerException" => {
            "It used a variable that is null. Check that the object or array was made with `new`."
        }
        "RecursionError" | "StackOverflowError" => {
            "A function kept calling itself and never stopped."
        }
        "TurtleGraphicsError" if message.starts_with("bad color string") => {
            "That colour is misspelt, or only some computers know it. Use a common name, or digits such as \"#1e90ff\"."
        }
        "TurtleGraphicsError" if message.starts_with("bad color sequence") => {
            "Red, green and blue go from 0 to 1, or from 0 to 255 after `colormode(255)`."
        }
        "ModuleNotFoundError" => {
            "It imports a module that is neither in the submission nor installed."
        }
        "FileNotFoundError" | "NoSuchFileException" => "It opened a file that does not exist.",
        "PermissionError" | "AccessDeniedException" | "SocketException" => NO_RIGHT,
        _ => return None,
    })
}

/// A signal's name, and its likely cause. These numbers are the same on Linux and macOS.
pub fn for_signal(signal: i32) -> (String, &'static str) {
    let (name, advice) = match signal {
        4 => (
            "an illegal instruction (SIGILL)",
            "A function may have ended without returning its value.",
        ),
        6 => (
            "an abort (SIGABRT)",
            "An assertion failed, or memory was damaged or freed twice.",
        ),
        8 => (
            "an arithmetic fault (SIGFPE)",
            "It probably divided by zero.",
        ),
        9 => (
            "a kill signal (SIGKILL)",
            "It ended itself, or the system did.",
        ),
        11 => (
            "a segmentation fault (SIGSEGV)",
            "It used memory that is not its own. Look for a bad pointer, an index out of range, a missing & in scanf, or endless recursion.",
        ),
        _ => {
            return (
                format!("signal {signal}"),
                "A signal ended it before it finished.",
            );
        }
    };
    (name.into(), advice)
}
