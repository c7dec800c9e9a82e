//! What players read, for review. `INSTA_UPDATE=always` rewrites the snapshots.

use dicegate_engine::{Fair, Seed};

fn transcript<'a>(messages: impl Iterator<Item = &'a str>) -> String {
    let exchange = |message: &str| {
        let (reader, text) = crate::typed(message);
        let answer = reader.read(text).and_then(|roll| {
            let outcome = roll.roll(&mut Fair::from_seed(Seed([1; 32])))?;
            let comment = roll.comment().map(|comment| format!("\ncomment: {comment}"));
            let remarks: String =
                comment.into_iter().chain(roll.notices().iter().map(|notice| format!("\nnotice: {notice}"))).collect();
            Ok(format!("{}: {outcome}{remarks}", roll.dialect().name()))
        });
        let answer = answer.unwrap_or_else(|error| {
            format!("{} at {:?} {:?}: {error}", error.kind().name(), error.span(), &text[error.span()])
        });
        format!("{message}\n    {}\n", answer.replace('\n', "\n    "))
    };
    messages.map(exchange).collect()
}

#[test]
fn what_players_type() {
    insta::assert_snapshot!(transcript(include_str!("../cases/typed.txt").lines()));
}

#[test]
fn refusals() {
    insta::assert_snapshot!(transcript(include_str!("../cases/faulty.txt").lines()));
}
