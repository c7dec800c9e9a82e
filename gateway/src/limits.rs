//! The engine's limits, from the settings.

use dicegate_engine::Limits;

pub fn from_settings(settings: &dicegate_config::Limits) -> Limits {
    let mut limits = Limits::default();
    for (limit, set) in [
        (&mut limits.command_characters, settings.command_characters),
        (&mut limits.dice, settings.dice),
        (&mut limits.sides, settings.sides),
        (&mut limits.nesting, settings.nesting),
        (&mut limits.repeats, settings.repeats),
        (&mut limits.work, settings.work),
        (&mut limits.sentence_bytes, settings.sentence_bytes),
    ] {
        *limit = set.unwrap_or(*limit);
    }
    limits
}
