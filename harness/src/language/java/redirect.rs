//! Pointing compiled code at the driver's stand-ins for parts of the library.

use anyhow::{Result, bail};

use super::class_file::{ClassFile, GET_STATIC, INVOKE_STATIC, INVOKE_VIRTUAL, Index, NEW, POP};

const RANDOM: &str = "java/util/Random";
const DICE: &str = "turnmark/Dice";
const PROBE: &str = "turnmark/Probe";

/// To the case's draws or its seed.
pub fn chance(class: &mut ClassFile) -> Result<()> {
    let is_unknown = |owner: &str, name: &str| {
        let makes_one = matches!(name, "<init>" | "of" | "getDefault");
        makes_one
            && (owner == "java/util/SplittableRandom" || owner.starts_with("java/util/random/"))
    };
    if let Some(unknown) = class
        .references()
        .find(|used| is_unknown(&used.owner, &used.name))
    {
        bail!(
            "turnmark cannot script or seed the draws of {}",
            unknown.owner.replace('/', ".")
        );
    }
    rename(class, "java/util/concurrent/ThreadLocalRandom", DICE);
    rename(class, "java/security/SecureRandom", DICE);
    let dice = class.add_class(DICE);
    for (owner, member) in [
        ("java/lang/Math", "random("),
        ("java/lang/StrictMath", "random("),
        ("java/util/Collections", "shuffle(Ljava/util/List;)"),
        (RANDOM, "<init>("),
    ] {
        for reference in references(class, owner, member) {
            class.change_owner(reference, dice);
        }
    }
    // The library takes a Random, so the type keeps its name, and only the objects change.
    class.change_superclass(RANDOM, dice);
    for instruction in class.instructions() {
        if instruction.opcode == NEW && class.text(instruction.operand) == RANDOM {
            class.replace(instruction, NEW, dice);
        }
    }
    Ok(())
}

/// To a console that announces its reads.
pub fn console(class: &mut ClassFile) {
    const TERMINAL: &str = "turnmark/Terminal";
    rename(class, "java/io/Console", TERMINAL);
    move_static(class, "java/lang/System", "console(", TERMINAL);
}

/// To an exit that leaves a warm JVM running.
pub fn exit(class: &mut ClassFile) {
    move_static(class, "java/lang/System", "exit(", "turnmark/Host");
}

/// To the instruments that watch how input is read.
pub fn input(class: &mut ClassFile) {
    let streams = references(class, "java/lang/System", "inL");
    let lines = references(class, "java/util/Scanner", "nextLine(");
    let stream = class.add_method(PROBE, "in", "()Ljava/io/InputStream;");
    let line = class.add_method(PROBE, "nextLine", "(Ljava/util/Scanner;)Ljava/lang/String;");
    for instruction in class.instructions() {
        match instruction.opcode {
            GET_STATIC if streams.contains(&instruction.operand) => {
                class.replace(instruction, INVOKE_STATIC, stream);
            }
            // A call whose result is dropped is the usual way to skip the rest of a line.
            INVOKE_VIRTUAL if lines.contains(&instruction.operand) && instruction.next != POP => {
                class.replace(instruction, INVOKE_STATIC, line);
            }
            _ => {}
        }
    }
}

/// `member` is a name, and the start of a descriptor.
fn references(class: &ClassFile, owner: &str, member: &str) -> Vec<Index> {
    let own = class.references().filter(|used| used.owner == owner);
    own.filter(|used| format!("{}{}", used.name, used.descriptor).starts_with(member))
        .map(|used| used.index)
        .collect()
}

fn move_static(class: &mut ClassFile, owner: &str, member: &str, to: &str) {
    for reference in references(class, owner, member) {
        let stand_in = class.add_class(to);
        class.change_owner(reference, stand_in);
    }
}

/// Replaces a type wherever it is named.
fn rename(class: &mut ClassFile, from: &str, to: &str) {
    let (old, new) = (format!("L{from};"), format!("L{to};"));
    class.change_texts(|text| {
        if text == from {
            Some(to.to_owned())
        } else {
            text.contains(&old).then(|| text.replace(&old, &new))
        }
    });
}
