//! The page's functions. Each is described where it is written.

// wasm-bindgen marks its support for suspending as experimental in this way.
#![expect(deprecated)]

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    pub fn date_now() -> f64;
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn page_now() -> f64;
    #[wasm_bindgen(js_name = setInterval)]
    pub fn set_interval(tick: JsValue, milliseconds: u32);
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    pub fn read(path: &str) -> Option<Vec<u8>>;
    pub fn write(path: &str, bytes: &[u8]);
    pub fn remove(path: &str) -> bool;
    pub fn list(folder: &str) -> Vec<String>;
    pub fn stamp(path: &str) -> Option<Vec<f64>>;
}

#[wasm_bindgen(raw_module = "./locks.js")]
extern "C" {
    pub fn lock(path: &str) -> bool;
    pub fn unlock(path: &str);
}

#[wasm_bindgen(raw_module = "./work.js")]
extern "C" {
    #[wasm_bindgen(js_name = canPause)]
    pub fn can_pause() -> bool;
    #[wasm_bindgen(js_name = startSoon)]
    pub fn start_soon();
    #[wasm_bindgen(suspending)]
    pub fn pause();
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    pub fn download(name: &str, bytes: &[u8]);
    pub fn pick(extensions: &str, answer: JsValue);
    #[wasm_bindgen(js_name = onArrival)]
    pub fn on_arrival(open: JsValue);
    #[wasm_bindgen(js_name = showFiles)]
    pub fn show_files();
}

#[wasm_bindgen(raw_module = "./shell.js")]
extern "C" {
    pub fn address() -> String;
    #[wasm_bindgen(js_name = reportCrash)]
    pub fn report_crash(cause: &str);
    #[wasm_bindgen(js_name = isProbed)]
    pub fn is_probed() -> bool;
    #[wasm_bindgen(js_name = tellProbe)]
    pub fn tell_probe(state: &str);
    #[wasm_bindgen(js_name = openPopUp)]
    pub fn open_pop_up();
    #[wasm_bindgen(js_name = isPopUpOpen)]
    pub fn is_pop_up_open() -> bool;
    #[wasm_bindgen(js_name = showInPopUp)]
    pub fn show_in_pop_up(width: u32, rgba: &[u8]);
}

/// The page calls this once for each [`start_soon`].
#[wasm_bindgen(jspi, js_name = startWork)]
pub fn start_work() {
    super::work::start_next();
}
