#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| dicegate_fuzz::rolls::in_dialect("maiden", text));
