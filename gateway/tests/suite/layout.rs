//! The rule of ARCHITECTURE.md that the compiler does not keep.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The first name of each path that follows `start`, as in `crate::a::B` and `crate::{c, d::{E, F}}`.
fn names_after<'t>(start: &str, code: &'t str) -> Vec<&'t str> {
    let mut names = Vec::new();
    for rest in code.match_indices(start).map(|(at, _)| &code[at + start.len()..]) {
        names.push(first_word(rest));
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(first_word(rest[at + 1..].trim_start())),
                _ => {}
            }
        }
    }
    names
}

/// Pairs of a module in `folder` and a name beside it that it uses, outside its tests.
fn imports(folder: &Path, path: &str) -> BTreeSet<(String, String)> {
    let mut imports = BTreeSet::new();
    for file in files_in(folder).iter().filter(|file| file.extension().is_some_and(|it| it == "rs")) {
        let inside = file.strip_prefix(folder).unwrap();
        let module = first_word(inside.to_str().unwrap());
        let text = fs::read_to_string(file).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
        let code: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        let upwards = "super::".repeat(inside.iter().count() - usize::from(file.ends_with("mod.rs")));
        let starts = [path, &upwards].into_iter().filter(|start| !start.is_empty());
        let used = starts.flat_map(|start| names_after(start, &code)).filter(|name| *name != module);
        imports.extend(used.map(|name| (module.to_owned(), name.to_owned())));
    }
    imports
}

#[test]
fn no_two_folders_of_a_crate_import_each_other() {
    for (folder, path) in [
        ("engine/src", "crate::"),
        ("engine/src/dialects", "crate::dialects::"),
        ("formats/src", "crate::"),
        ("adapters/src", "crate::"),
        ("gateway/src", "crate::"),
        ("gateway/src/features", "crate::features::"),
    ] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
        let mut imports = imports(&folder, path);
        imports.retain(|(from, to)| folder.join(from).is_dir() && folder.join(to).is_dir());
        let mutual: Vec<_> =
            imports.iter().filter(|(from, to)| imports.contains(&(to.clone(), from.clone()))).collect();
        assert!(mutual.is_empty(), "in {}: {mutual:?}", folder.display());
    }
}

#[test]
fn imports_are_found_however_they_are_written() {
    assert_eq!(names_after("crate::", "use crate::a::B; use crate::{c, d::{E, F}};"), ["a", "", "c", "d"]);
    let features = imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/features"), "crate::features::");
    assert!(
        [("rolls", "macros"), ("sheet_rolls", "rolls")]
            .iter()
            .all(|(a, b)| features.contains(&(a.to_string(), b.to_string())))
    );
}
