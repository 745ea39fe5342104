//! Where the panes go. Only those that are always there take room from the board, so the board
//! stays put while cards come and go.

use bevy_egui::egui::{Rect, Vec2, pos2, vec2};

use super::party;
use crate::{
    app::{scene::Viewport, ui::widgets::GAP},
    board::{Board, hex_at},
};

/// In a smaller window, the panes run off its edge.
const LEAST_SIZE: Vec2 = vec2(900.0, 500.0);
const TOP_HEIGHT: f32 = 36.0;
const PARTY_WIDTH: f32 = 184.0;
const TRAY_HEIGHT: f32 = 104.0;
const GMS_BAR_HEIGHT: f32 = 32.0;
const WIDEST_TRAY: f32 = 1_560.0;
const LESSON_HEIGHT: f32 = 94.0;
const CLOSED_LOG_HEIGHT: f32 = 68.0;
const LEAST_OPEN_LOG: f32 = 160.0;
const OPEN_LOG_WIDTH: f32 = 300.0;

/// The panes that stay until somebody puts them away, and so are given room of their own.
#[derive(Clone, Copy, Default)]
pub struct Fixtures {
    pub tray: bool,
    pub lesson: bool,
    pub open_log: bool,
    /// The GM's desk, or what the players' screen always shows there.
    pub right_column: bool,
    pub gms_bar: bool,
    /// How many cards the party's column has, for which the open log gives way.
    pub members: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Places {
    /// The title, the turn order and the buttons.
    pub top: Rect,
    /// The party's cards from its top, and what is foretold from its foot.
    pub party: Rect,
    pub log: Rect,
    pub tray: Rect,
    pub gms_bar: Option<Rect>,
    pub lesson: Rect,
    /// The two columns for cards. The left one is the party's, where a card hides least of the board.
    pub right: Rect,
    pub left: Rect,
    /// What the permanent panes leave free.
    free: Rect,
}

impl Places {
    pub fn of(window: Rect, fixtures: Fixtures) -> Self {
        let all = Rect::from_min_size(window.min, window.size().max(LEAST_SIZE)).shrink(GAP);
        let top = all.with_max_y(all.top() + TOP_HEIGHT);
        let tray_size =
            vec2(all.width().min(WIDEST_TRAY), if fixtures.tray { TRAY_HEIGHT } else { -GAP });
        let tray = Rect::from_min_size(all.center_bottom() - tray_size * vec2(0.5, 1.0), tray_size);
        let strip = Rect::from_x_y_ranges(tray.x_range(), -GMS_BAR_HEIGHT..=0.0);
        let gms_bar = fixtures.gms_bar.then(|| strip.translate(vec2(0.0, tray.top() - GAP / 2.0)));
        let foot = gms_bar.unwrap_or(tray).top();
        let middle = all.with_min_y(top.bottom() + GAP).with_max_y(foot - GAP);
        let below_party = middle.height() - GAP - party::least_height(fixtures.members);
        let log_size = match fixtures.open_log {
            true => vec2(
                OPEN_LOG_WIDTH,
                below_party.clamp(LEAST_OPEN_LOG, middle.height() * 0.52).round(),
            ),
            false => vec2(PARTY_WIDTH, CLOSED_LOG_HEIGHT),
        };
        let log = Rect::from_min_size(middle.left_bottom() - vec2(0.0, log_size.y), log_size);
        let party = Rect::from_min_max(middle.min, pos2(all.left() + PARTY_WIDTH, log.top() - GAP));
        let lesson = Rect::from_min_max(
            pos2(party.right() + GAP, middle.top()),
            pos2(all.right(), middle.top() + LESSON_HEIGHT),
        );
        let below = if fixtures.lesson { middle.with_min_y(lesson.bottom() + GAP) } else { middle };
        let card_width = (all.width() * 0.225).clamp(280.0, 310.0).round();
        let right = below.with_min_x(all.right() - card_width);
        let left = below.with_max_x(all.left() + card_width);
        let free = below.expand2(vec2(0.0, GAP - 2.0)).with_min_x(log.right() + 4.0);
        let free = if fixtures.right_column { free.with_max_x(right.left() - 4.0) } else { free };
        Self { top, party, log, tray, gms_bar, lesson, right, left, free }
    }

    /// The area to fit `board` into. Width that it has no use for goes to the right-hand cards first.
    pub fn board_area(&self, board: &Board) -> Rect {
        let mut fitted = Viewport::default();
        fitted.frame(self.free, board);
        let spare = fitted.square(hex_at(0, 0), 2.0).left() - self.free.left();
        let narrowed = (self.free.right() - 2.0 * spare + GAP).max(self.right.left() - GAP);
        self.free.with_max_x(narrowed.min(self.free.right()))
    }
}
