//! Times the engine beside its peers, beside itself, and as its jobs grow. `docs/speed.md` gives
//! the method.
//!
//! With no argument it prints every table, and with one, the tables whose title holds that text.
//! With a title, a row, a column and a number, it runs that one job so many times, for a profiler.

mod games;
mod growth;
mod jobs;
mod rolls;
mod table;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let wanted = arguments.first().map_or("", String::as_str);
    let tables =
        [rolls::peers, rolls::auto, rolls::macros, growth::dice, growth::text, growth::macros, games::usual_rolls];
    for table in tables.into_iter().map(|table| table()).filter(|table| table.title.contains(wanted)) {
        match &arguments[..] {
            [_, row, column, runs] => table.profile(row.parse()?, column.parse()?, runs.parse()?)?,
            _ => table.print(),
        }
    }
    Ok(())
}
