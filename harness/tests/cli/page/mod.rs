//! The HTML pages, in a browser.

mod html;
