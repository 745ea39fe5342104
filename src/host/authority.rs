//! Who may give which order.

use crate::{
    battle::{Battle, Command, Decision},
    content::{Control, PartyId, UnitId},
    dice::{Purpose, Roller},
    record::{DiceMode, Match, Record},
};

/// Whom an order comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    /// The person who plays this party of the whole battle.
    Player(PartyId),
    /// It also moves the battle on where nobody has a choice.
    Ai,
    Gm,
    /// The GM's screen, where the GM also enters what the players at the table say.
    Table,
}

/// Who must give the orders, or answer the question, that `battle` is waiting for. The GM answers
/// for the AI's units in a check that the GM has called, and in free play.
pub fn decider(terms: &Match, battle: &Battle) -> Option<Sender> {
    let party = match battle.decision() {
        Decision::End(_) => return terms.has_gm().then_some(Sender::Gm),
        // With the GM gone, free play gives way to initiative.
        Decision::Orders(_) if battle.is_roaming() && !terms.has_gm() => return None,
        _ => battle.deciding_party()?,
    };
    let is_called = || battle.attempt_open().is_some_and(|open| open.call.is_some());
    Some(match terms.controls[party.index()] {
        Control::Player => Sender::Player(party),
        Control::Ai if terms.has_gm() && (is_called() || battle.is_roaming()) => Sender::Gm,
        Control::Ai => Sender::Ai,
        Control::Gm => Sender::Gm,
    })
}

/// `decider` is whom the battle is waiting for.
pub(super) fn may_order(
    record: &Record,
    decider: Option<Sender>,
    sender: Sender,
    order: &[Command],
) -> bool {
    let terms = &record.terms;
    let battle = record.battle();
    let is_gm = matches!(sender, Sender::Gm | Sender::Table) && terms.has_gm();
    let is_deciding = match sender {
        Sender::Table => is_gm && decider.is_some_and(|decider| decider != Sender::Ai),
        Sender::Player(_) | Sender::Ai | Sender::Gm => decider == Some(sender),
    };
    let is_own_turn = is_deciding && matches!(battle.decision(), Decision::Orders(_));
    // What follows an answer or the end of a turn may be somebody else's to order.
    let is_alone = order.len() == 1;
    let may_give = |(index, command): (usize, &Command)| match command {
        Command::End { .. } => is_alone && (is_gm || (sender == Sender::Ai && !terms.has_gm())),
        Command::RollInitiative | Command::StartTurn | Command::CallOff | Command::Roll => {
            is_alone && (is_gm || sender == Sender::Ai)
        }
        Command::Focus { .. }
        | Command::Push { .. }
        | Command::LetGo
        | Command::HeroPoint { .. }
        | Command::React { .. } => is_alone && is_deciding,
        Command::Move { .. }
        | Command::BuySpeed { .. }
        | Command::Act { .. }
        | Command::Build { .. }
        | Command::Improvise { .. } => is_own_turn,
        Command::EndTurn { .. } => is_own_turn && index + 1 == order.len(),
        // With no GM, a person rules on their own deeds.
        Command::Rule(_) => is_gm || (is_own_turn && !terms.has_gm() && sender != Sender::Ai),
        Command::Decree(_) => is_gm,
    };
    order.iter().enumerate().all(may_give)
}

/// The GM may give any dice, and a player the real dice of their own party.
pub(super) fn may_give_dice(record: &Record, sender: Sender) -> bool {
    let battle = record.battle();
    match (sender, battle.decision()) {
        (Sender::Gm | Sender::Table, _) => record.terms.has_gm(),
        (Sender::Player(party), Decision::Roll(request)) => {
            let is_own = match request.roller {
                Roller::Party(roller) => roller == u16::from(party.0),
                Roller::Unit(roller) => battle.unit(UnitId(roller)).party == party,
                Roller::Field => false,
            };
            is_own
                && request.purpose != Purpose::Outcome
                && !battle.is_checking_in_secret()
                && record.terms.controls[party.index()] == Control::Player
                && record.dice_modes[party.index()] == DiceMode::Real
        }
        (Sender::Player(_) | Sender::Ai, _) => false,
    }
}
