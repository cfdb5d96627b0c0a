//! Headless Chromium, driven through its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Browser {
    process: Child,
    messages: BufReader<ChildStdout>,
    session: Option<Value>,
    has_loaded: bool,
    /// All that the console showed: failed loads, and breaches of the security policy.
    pub complaints: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let mut command = Command::new("sh");
        // The pipe is descriptors 3 and 4. The time limit ends a browser that hangs.
        command.args(["-c", r#"exec timeout 300 chromium "$@" 3<&0 4>&1 >/dev/null"#, "sh"]);
        command.args(["--headless", "--remote-debugging-pipe", "--disable-gpu", "--no-first-run"]);
        command.args(["--disable-background-networking", "--disable-component-update"]);
        command.args(["--disable-sync", "--hide-scrollbars"]);
        command.args(["--disable-quic", "--no-proxy-server"]);
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let messages = BufReader::new(process.stdout.take().unwrap());
        let (session, has_loaded, complaints) = (None, false, Vec::new());
        let mut browser =
            Self { process, messages, session, has_loaded, complaints, _profile: profile };

        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.call("Page.enable", json!({}));
        browser.call("Log.enable", json!({}));
        browser
    }

    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.messages.read_until(0, &mut bytes).unwrap();
        assert_eq!(bytes.pop(), Some(0), "chromium is not on the PATH, or has ended");
        let message: Value = serde_json::from_slice(&bytes).unwrap();
        match message["method"].as_str() {
            Some("Page.loadEventFired") => self.has_loaded = true,
            Some("Log.entryAdded" | "Page.javascriptDialogOpening") => {
                self.complaints.push(message["params"].clone());
            }
            _ => {}
        }
        message
    }

    fn send(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({ "id": 1, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_mut().unwrap(), "{request}\0").unwrap();
        std::iter::repeat_with(|| self.receive()).find(|m| m["id"] == 1).unwrap()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.send(method, params);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let request = json!({ "expression": script, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    /// Waits until a script gives true. The page may be loading meanwhile.
    #[track_caller]
    pub fn wait_until(&mut self, script: &str) {
        let (request, began) = (json!({ "expression": script }), Instant::now());
        while self.send("Runtime.evaluate", request.clone())["result"]["result"]["value"] != true {
            assert!(began.elapsed() < Duration::from_secs(60), "never true: {script}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Starts to load an address as if it had been typed, which a local file needs.
    pub fn visit(&mut self, url: &str) {
        self.call("Page.navigate", json!({ "url": url }));
    }

    /// Runs a script that leaves the page, and waits until the next has loaded.
    pub fn follow(&mut self, script: &str) {
        self.evaluate("window.isOld = true");
        self.has_loaded = false;
        self.evaluate(&format!("{{ {script} }}"));
        loop {
            while !std::mem::take(&mut self.has_loaded) {
                self.receive();
            }
            if self.evaluate("!window.isOld && document.readyState == 'complete'") == true {
                return;
            }
        }
    }

    pub fn open(&mut self, url: &str) {
        self.follow(&format!("location = {}", json!(url)));
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600 });
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// A PNG.
    pub fn screenshot(&mut self) -> Vec<u8> {
        let reply = self.call("Page.captureScreenshot", json!({}));
        BASE64_STANDARD.decode(reply["data"].as_str().unwrap()).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium leaves when its pipe closes.
        drop(self.process.stdin.take());
        self.process.wait().unwrap();
    }
}
