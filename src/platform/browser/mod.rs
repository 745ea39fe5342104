//! A web page. `web/page` has the scripts that this calls.

mod host;
mod shell;
mod storage;
mod work;

use std::time::Duration;

use wasm_bindgen::closure::Closure;

use super::Clock;

pub struct Browser;

impl Browser {
    /// A panic ends the program here, so the page must say so.
    pub fn report_panics() {
        std::panic::set_hook(Box::new(|panic| host::report_crash(&panic.to_string())));
    }
}

fn from_milliseconds(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()
}

fn repeat(period: Duration, tick: impl FnMut() + 'static) {
    host::set_interval(
        Closure::<dyn FnMut()>::new(tick).into_js_value(),
        period.as_millis() as u32,
    );
}

impl Clock for Browser {
    fn now() -> Duration {
        from_milliseconds(host::date_now())
    }

    fn every(period: Duration, tick: impl FnMut() + Send + 'static) {
        repeat(period, tick);
    }
}
