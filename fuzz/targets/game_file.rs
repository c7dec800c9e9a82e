#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| dicegate_fuzz::games::loaded(file));
