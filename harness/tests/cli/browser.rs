//! A page in headless Chromium, driven through its debugging pipe with real key presses.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const START: &str = r#"exec timeout 120 chromium --headless --remote-debugging-pipe --disable-gpu --no-first-run \
    --disable-background-networking --disable-component-update --host-resolver-rules="MAP * ~NOTFOUND" \
    $([ "$(id -u)" = 0 ] && echo --no-sandbox) --user-data-dir="$0" 3<&0 4>&1 >/dev/null 2>&1"#;

pub struct Browser {
    chromium: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    _profile: TempDir,
}

impl Browser {
    pub fn open(page: &Path) -> Self {
        let profile = TempDir::new().unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", START])
            .arg(profile.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut chromium = shell.spawn().unwrap();
        let replies = BufReader::new(chromium.stdout.take().unwrap());
        let mut browser = Self {
            chromium,
            replies,
            session: None,
            _profile: profile,
        };
        let target =
            browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let mut attached = browser.call(
            "Target.attachToTarget",
            json!({ "targetId": target, "flatten": true }),
        );
        browser.session = Some(attached["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call(
            "Page.navigate",
            json!({ "url": format!("file://{}", page.display()) }),
        );
        browser
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let mut reply = self.call(
            "Runtime.evaluate",
            json!({ "expression": script, "returnByValue": true }),
        );
        assert!(reply["exceptionDetails"].is_null(), "{reply:#}");
        reply["result"]["value"].take()
    }

    /// Waits for the first element that `selector` chooses to show `words`.
    #[track_caller]
    pub fn sees(&mut self, selector: &str, words: &str) {
        let mut shown = Value::Null;
        for _ in 0..1000 {
            shown = self.evaluate(&format!("document.querySelector({selector:?})?.innerText"));
            if shown.as_str().is_some_and(|shown| shown.contains(words)) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        panic!("{selector} shows {shown}, not {words:?}");
    }

    pub fn focus(&mut self, selector: &str) {
        self.evaluate(&format!("document.querySelector({selector:?}).focus()"));
    }

    pub fn press(&mut self, keys: &[&str]) {
        for &key in keys {
            let (code, text) = match key {
                "Enter" => (13, "\r"),
                "Tab" => (9, ""),
                "Escape" => (27, ""),
                _ => (0, if key.len() == 1 { key } else { "" }),
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code });
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({ "id": 1, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.chromium.stdin.as_ref().unwrap(), "{request}\0")
            .expect("this test needs chromium");
        loop {
            let reply = self
                .replies
                .by_ref()
                .split(0)
                .next()
                .expect("this test needs chromium")
                .unwrap();
            let mut reply: Value = serde_json::from_slice(&reply).unwrap();
            assert!(
                reply["error"].is_null() && reply["method"] != "Runtime.exceptionThrown",
                "{reply:#}"
            );
            if reply["id"] == 1 {
                return reply["result"].take();
            }
        }
    }
}

/// Chromium ends when its pipe closes.
impl Drop for Browser {
    fn drop(&mut self) {
        drop(self.chromium.stdin.take());
        let _ = self.chromium.wait();
    }
}
