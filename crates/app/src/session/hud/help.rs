//! The help page, which lists the keys that apply to what is showing.

use glam::vec2;
use halation_beam::Align;

use super::canvas::Canvas;
use crate::cabinet::style::{AMBER, BODY, Rect, SMALL, TITLE, Text, plain_words};
use crate::cabinet::{Action, Device, Model};
use crate::session::playback::Playback;

const WIDTH: f32 = 960.0;
const PADDING: f32 = 36.0;
const HEADING_SPACE: f32 = 64.0;
const LINE_STEP: f32 = 27.0;
const TEXT: Text = BODY.sized(13.5);
/// Each device's column: its heading, and where it starts and ends.
const COLUMNS: [(Device, &str, [f32; 2]); 2] =
    [(Device::Keyboard, "KEYS", [370.0, 650.0]), (Device::Pad, "PAD", [680.0, 890.0])];

/// What the help is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HelpTopic {
    /// The menus and the chosen game.
    Cabinet,
    /// Another source, and what can be done with it.
    Source { can_seek: bool, wants_controls: bool },
}

impl HelpTopic {
    pub fn of(playback: Option<&Playback>) -> Self {
        playback.map_or(Self::Cabinet, |playback| Self::Source {
            can_seek: playback.progress().is_some(),
            wants_controls: playback.source().wants_controls(),
        })
    }
}

struct Line {
    label: String,
    actions: Vec<Action>,
}

fn line(label: &str, actions: &[Action]) -> Line {
    Line { label: plain_words(label), actions: actions.into() }
}

fn lines(topic: HelpTopic, model: &Model) -> Vec<Line> {
    use Action::*;
    let own_label = |action: Action| line(action.label(), &[action]);
    let mut lines = Vec::new();
    match topic {
        HelpTopic::Cabinet => {
            lines.extend(model.verbs().into_iter().map(|(verb, actions)| line(verb, actions)));
            lines.extend([Pause, Back].map(own_label));
        }
        HelpTopic::Source { can_seek, wants_controls } => {
            if wants_controls {
                lines.extend([Left, Right, Up, Down, Fire, Dash, Special, Start].map(own_label));
            }
            lines.push(own_label(Pause));
            if can_seek {
                lines.push(line("Seek, or step in a pause", &[Left, Right]));
                lines.push(line("Faster, slower", &[Up, Down]));
            }
            lines.push(line("Leave", &[Back]));
        }
    }
    lines.extend([NextPreset, PreviousPreset, Tune, Fullscreen, Mute, Record, Clip].map(own_label));
    if model.is_making_video {
        lines.push(own_label(CancelVideo));
    }
    lines.extend([Screenshot, Statistics, Quit].map(own_label));
    lines
}

pub fn draw(canvas: &mut Canvas, topic: HelpTopic, model: &Model) {
    let lines = lines(topic, model);
    let goal = if topic == HelpTopic::Cabinet { model.listing().goal } else { &[] };
    let height = 2.0 * PADDING + HEADING_SPACE + LINE_STEP * (lines.len() + goal.len()) as f32;
    let panel = Rect::around(canvas.size / 2.0, vec2(WIDTH, height));
    canvas.panel(panel);
    let scene = &mut canvas.scene;
    let left = panel.min.x + PADDING;
    let title_y = panel.max.y - PADDING - 20.0;
    TITLE.sized(22.0).write(scene, "HELP", left, title_y);
    for (_, heading, [start, _]) in COLUMNS {
        SMALL.write(scene, heading, left + start, title_y);
    }
    for (n, Line { label, actions }) in lines.iter().enumerate() {
        let y = title_y - LINE_STEP * (n as f32 + 1.6);
        TEXT.write(scene, label, left, y);
        for (device, _, [start, end]) in COLUMNS {
            let keys = model.key_groups(actions, device).join(", ");
            let style = TEXT.colored(AMBER).times(2.0).fitting(&keys, end - start);
            style.write(scene, keys, left + start, y);
        }
    }
    for (n, line) in goal.iter().rev().enumerate() {
        let y = panel.min.y + LINE_STEP * (n as f32 + 2.0);
        TEXT.times(1.5).fitting(line, WIDTH - 2.0 * PADDING).write(scene, line, left, y);
    }
    let hint = format_args!("{}: close", model.labels.back());
    SMALL.aligned(Align::Right).write(scene, hint, panel.max.x - PADDING, panel.min.y + LINE_STEP);
}

#[cfg(test)]
mod tests {
    use halation_games::{GAMES, gates};

    use super::*;
    use crate::cabinet::Settings;

    #[test]
    fn it_lists_only_the_keys_that_apply() {
        let settings = Settings { variant: gates::LISTING.standard(), ..Settings::default() };
        let model = Model::new(GAMES, settings, 1);
        let lists =
            |topic, action| lines(topic, &model).iter().any(|it| it.actions.contains(&action));
        assert!(lists(HelpTopic::Cabinet, Action::Fire));
        assert!(!lists(HelpTopic::Cabinet, Action::Dash));
        let file = HelpTopic::Source { can_seek: true, wants_controls: false };
        assert!(lists(file, Action::Left));
        assert!(!lists(file, Action::Fire) && !lists(file, Action::CancelVideo));
    }
}
