//! A large library, and a small battle that includes it.

/// Two of the [`library`]'s sheets, which it includes as `bestiary.ron`.
pub const DUEL: &str = r#"(include: ["bestiary.ron"], map: [". . ."], parties: [
    (name: "A", units: [(sheet: "Beast3", at: (0, 0))]),
    (name: "B", units: [(sheet: "Beast7", at: (2, 0))])])"#;

/// 500 sheets and 500 actions.
pub fn library() -> String {
    let sheet = |number| {
        format!(
            r#""Beast{number}": (turn: Timeslots(2), hp: 20, speed: 4, actions: ["Bite{number}"]),"#
        )
    };
    let action = |number| {
        format!(r#""Bite{number}": (timeslots: 1, hit_table: [(8, [Damage("1D8", Physical)])]),"#)
    };
    let sheets: String = (0..500).map(sheet).collect();
    let actions: String = (0..500).map(action).collect();
    format!("(sheets: {{{sheets}}}, actions: {{{actions}}})")
}
