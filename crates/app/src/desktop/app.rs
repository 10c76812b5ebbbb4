//! A session in a window: the desktop's events go in, and its effects are carried out.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{Vec2, vec2};
use halation_beam::DisplayList;
use winit::event::{MouseButton, WindowEvent};
use winit::keyboard::ModifiersState;

use super::awake::Awake;
use super::console::{interrupts, report};
use super::keys::key_of;
use super::mouse::Mouse;
use super::pacer::Pacer;
use super::pads::Pads;
use super::preset_stage::PresetStage;
use super::speaker::Speaker;
use super::surface::{Shown, WindowSurface};
use super::window::{Next, Visibility, WindowApp};
use super::workers::Workers;
use crate::session::{Effect, Event, FileJob, HudList, PresetEvent, Session, WorkerEvent};
use crate::sources::{Flicks, Framing, seconds};

/// How often the display is asked about itself. Wayland has no event for moving to another.
const DISPLAY_CHECK: Duration = Duration::from_secs(1);

pub struct SessionApp {
    session: Session,
    /// `None` once they have finished.
    workers: Option<Workers>,
    worker_events: Receiver<WorkerEvent>,
    pads: Pads,
    mouse: Mouse,
    modifiers: ModifiersState,
    /// Opened when sound is first wanted.
    speaker: Option<Speaker>,
    awake: Awake,
    pacer: Pacer,
    stage: PresetStage,
    framing: Framing,
    picture: DisplayList,
    /// The field that the picture had before it was framed.
    field: Vec2,
    next_display_check: Instant,
    is_occluded: bool,
    /// Where to save the next picture.
    screenshot: Option<PathBuf>,
    is_quitting: bool,
    is_recorded: bool,
}

impl SessionApp {
    pub(super) fn new(
        session: Session,
        workers: Workers,
        worker_events: Receiver<WorkerEvent>,
        framing: Framing,
    ) -> Self {
        let picture = DisplayList::default();
        Self {
            session,
            workers: Some(workers),
            worker_events,
            pads: Pads::start(),
            mouse: Mouse::default(),
            modifiers: ModifiersState::empty(),
            speaker: None,
            awake: Awake::start(),
            pacer: Pacer::new(Instant::now()),
            stage: PresetStage::default(),
            framing,
            field: picture.field,
            picture,
            next_display_check: Instant::now(),
            is_occluded: false,
            screenshot: None,
            is_quitting: false,
            is_recorded: false,
        }
    }

    /// Whether it has finished, with every recording made.
    pub fn is_recorded(&self) -> bool {
        self.is_recorded
    }

    /// The refresh period that frames are being paced to, if the display has told it.
    pub fn refresh_period(&self) -> Option<Duration> {
        self.pacer.period
    }

    fn handle(&mut self, event: Event) {
        // A video's progress waits for the next repaint, so that a still window leaves it the CPU.
        if !matches!(event, Event::Worker(WorkerEvent::VideoProgress(Some(_)))) {
            self.pacer.note_activity();
        }
        self.session.handle(event);
    }

    /// Takes what has happened away from the window since the last frame.
    fn poll(&mut self, surface: &mut WindowSurface) {
        for event in self.pads.poll(self.session.settings().dead_zone) {
            self.handle(Event::Pad(event));
        }
        while let Ok(event) = self.worker_events.try_recv() {
            if let WorkerEvent::Overlay { name, overlay } = event {
                self.stage.take_overlay(name, overlay.as_ref(), surface.monitor());
                self.pacer.note_activity();
                continue;
            }
            if matches!(event, WorkerEvent::Preset(PresetEvent::Loaded { .. })) {
                self.stage.reprint();
            }
            self.handle(Event::Worker(event));
        }
        let is_due = Instant::now() >= self.next_display_check;
        // On Wayland a window learns its display only after its first frames.
        if is_due || self.pacer.period.is_none() {
            self.pacer.period = surface.period();
        }
        if is_due {
            self.next_display_check = Instant::now() + DISPLAY_CHECK;
            surface.refresh_encoding();
            self.session.handle(Event::Displays(surface.display_names()));
        }
    }

    /// There is no surface once the window has closed.
    fn carry_out_effects(&mut self, surface: Option<&WindowSurface>) {
        let Some(workers) = &self.workers else { return };
        for effect in self.session.take_effects() {
            match effect {
                Effect::Play(cues) => self.speaker.get_or_insert_with(Speaker::start).play(&cues),
                Effect::ShowPreset(preset) => self.stage.set_preset(*preset),
                Effect::SetFullscreen(display) => {
                    if let Some(surface) = surface {
                        surface.set_fullscreen(display.as_deref());
                    }
                }
                Effect::Screenshot(path) => self.screenshot = Some(path),
                Effect::File(job) => workers.files.send(job),
                Effect::Preset(command) => workers.presets.send(command),
                Effect::Recorder(command) => workers.recorder.send(command),
                Effect::MakeVideo(job) => {
                    let queue = workers.videos.queue();
                    queue.push(queue.promise(job));
                }
                Effect::CancelVideo => workers.videos.cancel(),
                Effect::Report(message) => report(message),
                Effect::Quit => self.is_quitting = true,
            }
        }
    }

    /// The job that makes the preset which was saved last the player's choice.
    fn choose_saved_preset(&self) -> Option<FileJob> {
        let saved_names = self.worker_events.try_iter().filter_map(|event| match event {
            WorkerEvent::Preset(PresetEvent::Saved { name, .. }) => Some(name),
            _ => None,
        });
        let mut settings = Box::new(self.session.settings().clone());
        settings.preset = saved_names.last()?;
        Some(FileJob::SaveSettings(settings))
    }

    fn advance(&mut self, length: Flicks) {
        let speaker = &mut self.speaker;
        self.session.advance(length, &mut self.picture, &mut |span, signal| {
            speaker.get_or_insert_with(Speaker::start).stream(span, signal);
        });
        self.field = self.picture.field;
    }

    fn show(&mut self, surface: &mut WindowSurface, length: Flicks) -> Result<()> {
        let Some(workers) = &self.workers else { return Ok(()) };
        let is_adaptive = self.session.settings().adaptive_resolution;
        surface.set_scale(if is_adaptive { self.pacer.scale() } else { 1.0 });
        let size = surface.size();
        let monitor = surface.monitor();
        let rotation = monitor.rotation;
        self.framing.apply(&mut self.picture, size, rotation, &monitor.preset);
        let face = surface.face(&self.picture);
        if let Some(preset) = self.stage.update(surface.monitor(), face) {
            workers.presets.print_overlay(preset, face);
        }
        let strokes = self.picture.strokes.len();
        self.session.note_frame(self.pacer.elapsed(), strokes, surface.drawn_size());
        let hud = self.session.draw_hud(HudList::size_for(size, rotation));
        match surface.show(&self.picture, &hud, seconds(&(0..length)))? {
            Shown::Presented => {
                if let Some(path) = self.screenshot.take()
                    && let Some(picture) = surface.monitor().snapshot()
                {
                    workers.files.save_screenshot(picture, path);
                }
            }
            Shown::Skipped => {}
            Shown::Rebuilt => {
                self.stage.reprint();
                self.pacer.note_activity();
            }
        }
        Ok(())
    }
}

impl WindowApp for SessionApp {
    fn frame(&mut self, surface: &mut WindowSurface, visibility: Visibility) -> Result<Next> {
        let length = self.pacer.begin_frame(Instant::now());
        self.poll(surface);
        let is_hidden =
            visibility == Visibility::Hidden || self.is_occluded || surface.is_minimised();
        if is_hidden {
            self.handle(Event::Interrupted);
        }
        self.advance(length);
        self.carry_out_effects(Some(surface));
        if self.session.outcome().transpose()?.is_some() || self.is_quitting || interrupts() > 0 {
            return Ok(Next::Quit);
        }
        self.awake.set(!is_hidden && self.session.is_being_watched());
        self.mouse.hide_if_idle(surface.window(), self.session.is_in_play());
        let is_moving = self.session.is_moving();
        if is_moving {
            self.pacer.note_activity();
        }
        if is_hidden || self.pacer.is_resting(surface.monitor().preset.afterglow()) {
            if !is_hidden && self.pacer.needs_repaint() {
                self.show(surface, length)?;
            }
            let is_heard = self.session.is_being_watched();
            return Ok(Next::At(self.pacer.end_idle_frame(is_heard)));
        }
        self.show(surface, length)?;
        Ok(Next::At(self.pacer.end_drawn_frame()))
    }

    fn event(&mut self, event: &WindowEvent, surface: &mut WindowSurface) {
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A synthetic press is a key that was already down when focus came, such as Alt-Tab's.
            WindowEvent::KeyboardInput { ref event, is_synthetic: true, .. }
                if event.state.is_pressed() => {}
            WindowEvent::KeyboardInput { ref event, .. } => {
                self.handle(Event::Key(key_of(event, self.modifiers)));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let has_moved = self.mouse.move_to(vec2(position.x as f32, position.y as f32));
                let pointer = self.mouse.pointer(surface, &self.framing, self.field);
                if has_moved {
                    self.handle(Event::PointerMoved(pointer));
                }
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                let at = self.mouse.pointer(surface, &self.framing, self.field);
                self.handle(Event::Click { at, is_down: state.is_pressed() });
            }
            WindowEvent::MouseInput { button: MouseButton::Right, state, .. }
                if state.is_pressed() =>
            {
                self.handle(Event::RightClick);
            }
            WindowEvent::MouseWheel { delta, .. } => {
                if let Some(event) = self.mouse.scroll(delta) {
                    self.handle(event);
                }
            }
            WindowEvent::Focused(is_focused) => self.handle(Event::Focus(is_focused)),
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = is_occluded;
                self.pacer.note_activity();
            }
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => {
                let is_fullscreen = surface.window().fullscreen().is_some();
                self.handle(Event::Fullscreen(is_fullscreen));
                // Windows stops the event loop for as long as a window is being dragged.
                if cfg!(windows) && !is_fullscreen {
                    self.handle(Event::Interrupted);
                }
            }
            _ => {}
        }
    }

    fn finish(&mut self) {
        let adopts_tuning = self.session.finish();
        self.carry_out_effects(None);
        self.speaker = None;
        self.awake.set(false);
        if let Some(workers) = self.workers.take() {
            self.is_recorded =
                workers.finish(|| self.choose_saved_preset().filter(|_| adopts_tuning));
        }
    }
}
