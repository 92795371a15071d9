//! A page in headless Chromium, driven through its debugging pipe with real mouse and key events.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

const START: &str = r#"exec timeout 200 chromium --headless --remote-debugging-pipe --disable-gpu --no-first-run \
    --disable-background-networking --disable-component-update --host-resolver-rules="MAP * ~NOTFOUND" \
    $([ "$(id -u)" = 0 ] && echo --no-sandbox) --user-data-dir="$0/profile" 3<&0 4>&1 >/dev/null 2>&1"#;
const CONTROL: u8 = 2;

/// Each has a profile of its own, as each tutor has.
pub struct Browser {
    chromium: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    last_call: u64,
    folder: TempDir,
    /// How often the page has asked whether it may be left. The answer is always yes.
    pub warnings: usize,
}

impl Browser {
    pub fn open(page: &Path) -> Self {
        let folder = TempDir::new().unwrap();
        let mut chromium = Command::new("sh")
            .args(["-c", START])
            .arg(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let downloads = json!({ "behavior": "allow", "downloadPath": folder.path() });
        let mut browser = Self {
            replies: BufReader::new(chromium.stdout.take().unwrap()),
            chromium,
            session: None,
            last_call: 0,
            folder,
            warnings: 0,
        };
        browser.call("Browser.setDownloadBehavior", downloads);
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.enable", json!({}));
        browser.resize(1400, 800);
        browser.visit(page, "");
        browser
    }

    /// Loads the page afresh, at the address that follows its `#`.
    pub fn visit(&mut self, page: &Path, address: &str) {
        // Without a new query, the browser would only move within the page that it has.
        let url = format!("file://{}?{}#{address}", page.display(), self.last_call);
        self.call("Page.navigate", json!({ "url": url }));
        self.sees("main", "");
    }

    pub fn reload(&mut self) {
        self.evaluate("document.querySelector('main').remove()");
        self.call("Page.reload", json!({}));
        self.sees("main", "");
    }

    pub fn back(&mut self) {
        let history = self.call("Page.getNavigationHistory", json!({}));
        let previous = history["currentIndex"].as_u64().unwrap() as usize - 1;
        let entry = json!({ "entryId": history["entries"][previous]["id"] });
        self.call("Page.navigateToHistoryEntry", entry);
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// Null while the page is being replaced.
    pub fn evaluate(&mut self, script: &str) -> Value {
        let request = json!({ "expression": script, "returnByValue": true });
        let mut reply = self.request("Runtime.evaluate", request)["result"].take();
        assert!(reply["exceptionDetails"].is_null(), "{reply:#}");
        reply["result"]["value"].take()
    }

    /// Waits for the first element that `selector` chooses to show `words`.
    #[track_caller]
    pub fn sees(&mut self, selector: &str, words: &str) {
        let script = format!("document.querySelector({selector:?})?.innerText");
        let holds = |shown: &Value| shown.as_str().is_some_and(|shown| shown.contains(words));
        let seen = patiently(|| Some(self.evaluate(&script)).filter(holds));
        assert!(
            seen.is_some(),
            "{selector} shows {}, not {words:?}",
            self.evaluate(&script)
        );
    }

    /// The text of each element that `selector` chooses now.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let script =
            format!("[...document.querySelectorAll({selector:?})].map((one) => one.innerText)");
        serde_json::from_value(self.evaluate(&script)).unwrap()
    }

    /// Waits for the element, and clicks the middle of it. Whatever covers it gets the click.
    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        self.sees(selector, "");
        self.settle();
        let middle = self.evaluate(&format!(
            "{{ const element = document.querySelector({selector:?});
                element.scrollIntoView({{ block: 'center' }});
                const box = element.getClientRects()[0];
                [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// A key is a character, or a name such as "Enter" or "Ctrl+Enter".
    pub fn press(&mut self, keys: &[&str]) {
        for &name in keys {
            self.settle();
            let key = name.trim_start_matches("Ctrl+");
            let modifiers = if key == name { 0 } else { CONTROL };
            let (code, text) = match name {
                "Enter" => (13, "\r"),
                "Tab" => (9, ""),
                "Escape" => (27, ""),
                _ if name.chars().count() == 1 => (0, name),
                _ => (0, ""),
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers });
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    /// A line break is the Enter key, and a tab the Tab key.
    pub fn write(&mut self, text: &str) {
        for letter in text.chars() {
            match letter {
                '\n' => self.press(&["Enter"]),
                '\t' => self.press(&["Tab"]),
                _ => self.press(&[&letter.to_string()]),
            }
        }
    }

    /// Waits for a download, and takes it out of the downloads folder.
    #[track_caller]
    pub fn downloaded(&mut self, name: &str) -> String {
        let path = self.folder.path().join(name);
        let read = || fs::read_to_string(&path).ok();
        let text = patiently(|| read().filter(|text| !text.is_empty())).expect(name);
        fs::remove_file(&path).unwrap();
        text
    }

    /// Waits, as a person would, until the page has shown what it is unpacking.
    fn settle(&mut self) {
        let is_busy = "document.body?.ariaBusy === 'true'";
        patiently(|| (self.evaluate(is_busy) != true).then_some(())).expect("the page stays busy");
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.request(method, params);
        assert!(reply["error"].is_null(), "{method}: {reply:#}");
        reply["result"].take()
    }

    /// Any exception in the page fails the test.
    fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        loop {
            let message = self.replies.by_ref().split(0).next();
            let message = message.expect("this test needs chromium").unwrap();
            let message: Value = serde_json::from_slice(&message).unwrap();
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message:#}");
            if message["method"] == "Page.javascriptDialogOpening" {
                self.warnings += 1;
                self.send("Page.handleJavaScriptDialog", json!({ "accept": true }));
            }
            if message["id"] == id {
                return message;
            }
        }
    }

    fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_call += 1;
        let mut request = json!({ "id": self.last_call, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let request = format!("{request}\0");
        let mut pipe = self.chromium.stdin.as_ref().unwrap();
        pipe.write_all(request.as_bytes())
            .expect("this test needs chromium");
        self.last_call
    }
}

/// Chromium ends when its pipe closes.
impl Drop for Browser {
    fn drop(&mut self) {
        drop(self.chromium.stdin.take());
        let _ = self.chromium.wait();
    }
}

/// Tries for half a minute or more, which only a failing test ever waits out.
fn patiently<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..750).find_map(|_| {
        attempt().or_else(|| {
            std::thread::sleep(Duration::from_millis(40));
            None
        })
    })
}
