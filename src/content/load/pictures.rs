//! Taking the paths of pictures out of a fight that is to leave this machine.
//!
//! `look.image` is the only path that a fight still holds once it is written without its `from`s.

use crate::content::io::Files;
use crate::content::model::{Assignment, Change, Combatant, Scenario};
use crate::content::path;

impl Scenario {
    /// The same fight with no picture, for a link.
    pub fn without_pictures(self) -> Self {
        self.with_pictures(|_| None)
    }

    /// The same fight for a replay, in which a picture outside the file's own folder keeps only its name.
    pub fn with_nearby_pictures(self) -> Self {
        self.with_pictures(|path| {
            let steps: Vec<_> = path.split(['/', '\\']).collect();
            let leaves = steps.iter().any(|step| matches!(*step, "" | ".." | "~") || step.ends_with(':'));
            steps.last().map(|name| if leaves { name } else { path }.to_owned())
        })
    }

    /// Changes the picture of every member, of every newcomer, and in every edit that sets one.
    fn with_pictures(mut self, change: fn(&str) -> Option<String>) -> Self {
        let repaint = |it: &mut Combatant| it.look.image = it.look.image.as_deref().and_then(change);
        self.groups_mut().flatten().for_each(repaint);
        for edit in &mut self.edits {
            match &mut edit.change {
                Change::Add(newcomer) => repaint(&mut newcomer.combatant),
                Change::Set(Assignment { path, value }) => {
                    // Making the edit finds its picture, whether it sets `look.image`, `look` or everything.
                    let mut sitter = Combatant::default();
                    _ = path::put(&mut sitter, path, value, &Files::none());
                    if sitter.look.image.is_some() {
                        repaint(&mut sitter);
                        *value = path::get(&sitter, path).unwrap_or_default();
                    }
                }
                _ => {}
            }
        }
        self
    }
}
