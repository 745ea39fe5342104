//! The page around the window.

use std::path::PathBuf;

use wasm_bindgen::closure::Closure;

use super::{Browser, host};
use crate::platform::{Dialogs, FileQuery, Media, Picker, PopUp, Probe, Shell, SystemFont};

impl Dialogs for Browser {
    /// A file is saved under a typed name, and then downloaded.
    fn file_picker(query: FileQuery<'_>) -> Option<Picker> {
        query.name.is_none().then(|| {
            let picker = Picker::default();
            let answer = picker.clone();
            let closed = move |path: Option<String>| _ = answer.set(path.map(PathBuf::from));
            host::pick(&query.extensions.join(" "), Closure::once_into_js(closed));
            picker
        })
    }

    fn takes_drops() -> bool {
        true
    }

    fn file_list() -> Option<fn()> {
        Some(host::show_files)
    }
}

struct SecondPage;

impl PopUp for SecondPage {
    fn is_open(&self) -> bool {
        host::is_pop_up_open()
    }

    fn show(&self, width: u32, rgba: &[u8]) {
        host::show_in_pop_up(width, rgba);
    }
}

impl Shell for Browser {
    fn on_arrival(open: impl Fn(PathBuf) + 'static) {
        let arrived = move |path: String| open(path.into());
        host::on_arrival(Closure::<dyn Fn(String)>::new(arrived).into_js_value());
    }

    fn own_address() -> Option<String> {
        Some(host::address())
    }

    /// WebGL draws on one canvas only.
    fn pop_up() -> Option<Box<dyn PopUp>> {
        host::open_pop_up();
        Some(Box::new(SecondPage))
    }

    fn probe() -> Option<Probe> {
        host::is_probed().then(|| Box::new(host::tell_probe) as Probe)
    }
}

impl Media for Browser {
    type Speaker = kira::DefaultBackend;

    /// A page can't read them.
    fn system_fonts() -> Box<dyn Iterator<Item = SystemFont>> {
        Box::new(std::iter::empty())
    }
}
