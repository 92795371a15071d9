//! The scripts and style sheets of each page, compiled in.

pub struct Assets {
    pub styles: &'static [&'static str],
    pub scripts: &'static [&'static [Script]],
    /// The name of the script that starts the page.
    pub entry: &'static str,
}

pub struct Script {
    /// Its path in `scripts/`, by which others import it.
    pub name: &'static str,
    pub source: &'static str,
}

macro_rules! scripts {
    ($($name:literal),* $(,)?) => {
        &[$(Script { name: $name, source: include_str!(concat!("scripts/", $name)) }),*]
    };
}

pub const RESULT: Assets = Assets {
    styles: &[BASE_STYLE, RESULTS_STYLE],
    scripts: &[SHARED_SCRIPTS, scripts!["result/main.js"]],
    entry: "result/main.js",
};

pub const CLASS: Assets = Assets {
    styles: &[
        BASE_STYLE,
        RESULTS_STYLE,
        include_str!("styles/frame.css"),
        include_str!("styles/lists.css"),
        include_str!("styles/grid.css"),
        include_str!("styles/student.css"),
    ],
    scripts: &[SHARED_SCRIPTS, CLASS_SCRIPTS],
    entry: "class/main.js",
};

const BASE_STYLE: &str = include_str!("styles/base.css");
const RESULTS_STYLE: &str = include_str!("styles/results.css");

const SHARED_SCRIPTS: &[Script] = scripts![
    "shared/cases.js",
    "shared/data.js",
    "shared/dom.js",
    "shared/explanation.js",
    "shared/format.js",
    "shared/results.js",
];

const CLASS_SCRIPTS: &[Script] = scripts![
    "class/header.js",
    "class/main.js",
    "class/model.js",
    "class/route.js",
    "class/selection.js",
    "class/stored.js",
    "dialogs/adjust.js",
    "dialogs/dialog.js",
    "dialogs/help.js",
    "dialogs/name.js",
    "dialogs/toast.js",
    "marking/changes.js",
    "marking/decisions.js",
    "marking/needs.js",
    "marking/rows.js",
    "marking/rubric.js",
    "marking/saving.js",
    "marking/storage.js",
    "marking/totals.js",
    "student/code.js",
    "student/highlight.js",
    "student/history.js",
    "student/losses.js",
    "student/manual.js",
    "student/marks.js",
    "student/notices.js",
    "student/view.js",
    "student/walk.js",
    "views/controls.js",
    "views/decisions.js",
    "views/doubt.js",
    "views/failure.js",
    "views/gallery.js",
    "views/grid-keys.js",
    "views/histogram.js",
    "views/overview.js",
    "views/queue.js",
    "views/students.js",
];
