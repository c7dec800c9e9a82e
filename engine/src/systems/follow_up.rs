//! Rerolls that are decided after the dice have been seen. The engine remembers nothing, so a roll
//! hands out what must be kept, and a later command is completed from that.

use super::line::Line;
use super::{Group, Preset, System, preset};
use crate::plain_text;

const FROM: &str = " from ";

/// A reroll that names no dice, such as `vtm willpower 10,3` or `yze push`.
///
/// ```
/// use dicegate_engine::systems::{FollowUp, Preset};
/// use dicegate_engine::{Dictated, Limits};
///
/// let first = Preset::read("yze 3 # climb", &Limits::default()).unwrap()?;
/// let played = first.roll(&mut Dictated::new(&[6, 1, 4]))?;
/// let push = FollowUp::read("yze push").unwrap().complete(played.follow_up().unwrap());
/// assert_eq!(push.unwrap(), "yze 3 push from 6,1,4 # climb");
/// # Ok::<(), dicegate_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FollowUp {
    system: System,
    /// The option, with any faces that it names.
    request: String,
    comment: Option<String>,
}

impl FollowUp {
    /// Reads a command, without its prefix. It is `None` for anything but such a reroll.
    pub fn read(text: &str) -> Option<Self> {
        let plain = plain_text(text);
        let mut line = Line::new(&plain);
        let system = line.system()?;
        let word = system.0.reroll?;
        line.take_word(word).then_some(())?;
        let faces = line.faces().ok()?;
        let request = if faces.is_empty() { word.to_owned() } else { format!("{word} {}", listed(faces)) };
        line.is_at_end().then(|| Self { system, request, comment: preset::comment(text, &line) })
    }

    /// The system whose last roll it wants.
    pub fn system(&self) -> System {
        self.system
    }

    /// The whole text of the reroll, from what [`Played::follow_up`](super::Played::follow_up) gave.
    /// It is `None` if that was a roll of another system.
    pub fn complete(&self, remembered: &str) -> Option<String> {
        let (roll, old_comment) = remembered.split_once(" # ").map_or((remembered, None), |(a, b)| (a, Some(b)));
        let (notation, faces) = roll.rsplit_once(FROM).filter(|_| System::at_start_of(roll) == Some(self.system))?;
        Some(commented(format!("{notation} {}{FROM}{faces}", self.request), self.comment.as_deref().or(old_comment)))
    }
}

/// The text of a reroll, but for the option that asks for it.
pub(super) fn memory(preset: &Preset, groups: &[Group]) -> String {
    let faces = groups.iter().flat_map(Group::dice).map(|die| die.face());
    commented(format!("{}{FROM}{}", preset.notation(), listed(faces)), preset.comment())
}

fn listed(faces: impl IntoIterator<Item = i64>) -> String {
    faces.into_iter().map(|face| face.to_string()).collect::<Vec<_>>().join(",")
}

fn commented(roll: String, comment: Option<&str>) -> String {
    match comment {
        Some(comment) => format!("{roll} # {comment}"),
        None => roll,
    }
}
