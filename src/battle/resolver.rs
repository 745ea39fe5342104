//! The engine's one loop. A command puts tasks on the agenda; each task emits events; each event is
//! applied at once and may set something off. Each rule adds its own methods to [`Resolver`].

use std::{mem, sync::Arc};

use smallvec::SmallVec;

use super::{
    Agenda, Battle, Command, Entry, Event, Fiat, Mark, Question, Reflex, Refusal, Task, Unit,
    forecast::Trail, luck::Luck,
};
use crate::{
    board::Hex,
    content::{Setup, TeamId, UnitId},
    dice::{RollSource, System},
};

/// A task can't go on until [`Resolver::unanswered`] has its answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halt;

pub(super) type Rolled<T = ()> = Result<T, Halt>;

pub(super) struct Resolver<'a> {
    pub battle: &'a mut Battle,
    /// The battle's own, held apart so that content can be read while the battle changes.
    pub setup: &'a Setup,
    pub luck: Luck<'a>,
    pub agenda: Agenda,
    /// What the present task has set off so far.
    pub set_off: Vec<Reflex>,
    pub in_reaction: bool,
    /// Whose effects are landing, for `DownsFoe`.
    pub culprit: Option<UnitId>,
    /// Where each unit stood before the present task pushed it.
    pub pushed_from: Vec<(UnitId, Hex)>,
    pub unanswered: Option<Question>,
    /// The events of a task that may yet be taken back.
    withheld: Option<Vec<Event>>,
    sink: &'a mut dyn FnMut(Event),
}

impl Battle {
    /// Checks a command, and runs it until it is over or somebody must be asked. A refusal changes
    /// nothing.
    pub fn execute(
        &mut self,
        command: &Command,
        dice: &mut dyn RollSource,
        sink: &mut dyn FnMut(Event),
    ) -> Result<(), Refusal> {
        self.check(command)?;
        let may_halt = dice.may_decline()
            || (self.rules().dice == System::FantasyCrux && !self.content().saves.is_empty());
        self.resolve(Luck::new(dice, None), sink, |resolver| {
            resolver.begin(command);
            resolver.work(may_halt);
        });
        Ok(())
    }

    /// The events of `command` up to the very roll that `dice` leave unanswered, if any. A task
    /// that stops there hasn't happened, so this is how a GM sees what the roll is for.
    pub fn rehearse(
        &self,
        command: &Command,
        dice: &mut dyn RollSource,
    ) -> Result<Vec<Event>, Refusal> {
        self.check(command)?;
        let mut events = Vec::new();
        self.clone().resolve(Luck::new(dice, None), &mut |event| events.push(event), |resolver| {
            resolver.begin(command);
            resolver.work(false);
        });
        Ok(events)
    }

    pub(super) fn resolve(
        &mut self,
        luck: Luck<'_>,
        sink: &mut dyn FnMut(Event),
        run: impl FnOnce(&mut Resolver<'_>),
    ) {
        let setup = Arc::clone(&self.setup);
        run(&mut Resolver {
            agenda: self.agenda.as_deref().cloned().unwrap_or_default(),
            battle: self,
            setup: &setup,
            luck: luck.reborrowed(),
            set_off: Vec::new(),
            in_reaction: false,
            culprit: None,
            pushed_from: Vec::new(),
            unanswered: None,
            withheld: None,
            sink,
        });
    }
}

impl Resolver<'_> {
    /// The part of a command that rolls nothing. The rest goes on the agenda.
    pub fn begin(&mut self, command: &Command) {
        let explored = self.battle.explored();
        match *command {
            Command::RollInitiative => self.begin_initiative(),
            Command::StartTurn => self.start_turn(),
            Command::CallOff => self.call_off(),
            Command::Focus { unit, affinity } => self.then(Task::Focus { unit, affinity }),
            Command::Move { unit, ref path } => self.walk(unit, path, false),
            Command::BuySpeed { unit, dice } => self.buy_speed(unit, dice),
            Command::Act { unit, action, aim, dice } => self.act(unit, action, aim, dice),
            Command::Build { unit, action, dice } => self.step_concord(unit, action, dice),
            Command::Rule(ref ruling) => self.rule(ruling),
            Command::Improvise { deed, ref helpers, .. } => self.improvise(deed, helpers),
            Command::Push { ref helpers } => self.push(helpers),
            Command::LetGo => self.let_go(),
            Command::Decree(ref decree) => self.decree(decree),
            Command::HeroPoint { spend } => self.answer_offer(spend),
            Command::React { dice, always } => self.answer_reaction(dice, always),
            Command::Roll => self.emit(Event::RollResumed),
            Command::End { agrees } => self.answer_end(agrees),
            Command::EndTurn { ref stored } => self.end_turn(stored),
        }
        self.settle(&explored);
    }

    fn perform(&mut self, task: Task) -> Rolled {
        match task {
            Task::Initiative => self.roll_initiative()?,
            Task::OpenRound => self.open_round()?,
            Task::OpenTurn => self.open_turn()?,
            Task::Greet => self.greet(),
            Task::Ready => self.ready_units(),
            Task::PassIfIdle => self.pass_if_idle(),
            Task::Focus { unit, affinity } => self.focus(unit, affinity)?,
            Task::Step(stride) => self.step(stride)?,
            Task::EndWalk { unit, goal, lurker } => self.end_walk(unit, goal, lurker),
            Task::Teleport { unit, to } => self.teleport(unit, to)?,
            Task::Strike { swing, is_reroll } => self.strike(swing, is_reroll)?,
            Task::Miss { swing, fumbled } => self.miss(swing, fumbled)?,
            Task::RollAttempt => self.roll_attempt()?,
            Task::Reroll { unit, flux } => self.roll_again(unit, flux)?,
            Task::SettleAttempt => self.settle_attempt()?,
            Task::CloseTurn => self.close_turn(),
            Task::Answer(Reflex::Trigger { firing, is_last }) => self.fire(firing, is_last)?,
            Task::Answer(Reflex::Phase { unit, phase }) => self.begin_phase(unit, phase)?,
            Task::Answer(Reflex::Prop { at, terrain }) => self.burst_prop(at, terrain)?,
            Task::Answer(Reflex::Happening(id)) => self.happen(id)?,
            Task::Judge { ends_round } => self.judge(ends_round),
            Task::Call(call) => self.call_check(call, &[]),
            Task::Tally => self.emit(Event::Fiat(Fiat::Tallied)),
            Task::Cast { count, sides, is_subtracted } => self.cast(count, sides, is_subtracted)?,
            Task::AddUp { flat, is_secret } => {
                self.emit(Event::Fiat(Fiat::Cast { flat, is_secret }))
            }
            Task::RoamOn => self.roam_on()?,
        }
        Ok(())
    }

    /// Does the agenda's tasks until it is empty, a question is open or the battle is over. With
    /// `may_halt`, a task that has to wait for an answer is taken back, to be done again with the
    /// answers that it has had. So no rule needs to know that it can be interrupted.
    pub fn work(&mut self, may_halt: bool) {
        while self.battle.question.is_none() && self.battle.outcome().is_none() {
            let given = self.agenda.take_marks(|mark| match mark {
                Mark::Given(value) => Some(value),
                _ => None,
            });
            let before = may_halt.then(|| Box::new((self.battle.clone(), self.agenda.clone())));
            let Some(Entry { task, in_reaction }) = self.agenda.take_next() else { return };
            let explored = self.battle.explored();
            self.in_reaction = in_reaction;
            self.withheld = may_halt.then(Vec::new);
            self.luck.begin_task(given, may_halt);
            if self.perform(task).is_ok() {
                self.settle(&explored);
                self.withheld.take().into_iter().flatten().for_each(&mut *self.sink);
            } else if let Some(before) = before {
                self.take_back(*before);
            } else {
                return;
            }
        }
        if self.battle.question.is_some() {
            self.postpone();
        }
    }

    /// What follows any task, whichever rule it came from.
    pub fn settle(&mut self, explored: &[usize]) {
        self.ground_fliers();
        for (team, (was, is)) in (0..).zip(explored.iter().zip(self.battle.explored())) {
            if is > *was {
                self.emit(Event::Scouted { team: TeamId(team) });
            }
        }
        self.culprit = None;
        self.pushed_from.clear();
        if !self.set_off.is_empty() {
            self.note(Trail::entangle);
            let mut reflexes = mem::take(&mut self.set_off);
            reflexes.sort_by_key(|&reflex| self.battle.precedence(reflex));
            let in_reaction = self.in_reaction;
            let entry = |reflex| Entry { task: Task::Answer(reflex), in_reaction };
            self.agenda.queue(reflexes.into_iter().map(entry));
            self.agenda.judge_afterwards();
        }
    }

    fn take_back(&mut self, (battle, agenda): (Battle, Agenda)) {
        *self.battle = battle;
        self.agenda = agenda;
        self.withheld = None;
        self.set_off.clear();
        for value in self.luck.heard() {
            self.agenda.mark(Mark::Given(value));
        }
        if let Some(question) = self.unanswered.take() {
            self.ask(question);
        }
    }

    pub fn ask(&mut self, question: Question) {
        match question {
            // A Hesitation asks by itself.
            Question::Push(_) => {}
            Question::HeroPoint(unit, retry) => self.emit(Event::HeroPointOffered { unit, retry }),
            Question::React(reaction) => self.emit(Event::ReactionOffered { reaction }),
            Question::Roll(request) => self.emit(Event::RollAwaited { request }),
            Question::End(outcome) => self.emit(Event::Fiat(Fiat::Decided { outcome })),
        }
    }

    /// Leaves the agenda in the battle. That is done by events, so that a record has it too.
    fn postpone(&mut self) {
        let agenda = mem::take(&mut self.agenda);
        agenda.entries().iter().for_each(|&entry| self.emit(Event::Postponed { entry }));
        agenda.marks().for_each(|mark| self.emit(Event::Marked { mark }));
    }

    /// Makes `task` the next. Of several, the one that is given last is done first.
    pub fn then(&mut self, task: Task) {
        self.agenda.do_next(Entry { task, in_reaction: self.in_reaction });
    }

    pub fn emit(&mut self, event: Event) {
        let listens = self.battle.features.listens;
        if listens {
            self.before_event(event);
        }
        self.battle.apply(event);
        match &mut self.withheld {
            Some(events) => events.push(event),
            None => (self.sink)(event),
        }
        if listens {
            self.after_event(event);
        }
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        self.battle.unit(id)
    }

    /// The ids of the units that pass `test` now, so that the battle can change while they are
    /// gone through.
    pub fn units_where(&self, test: impl Fn(&Unit) -> bool) -> SmallVec<[UnitId; 16]> {
        self.battle.units.iter().filter(|unit| test(unit)).map(|unit| unit.id).collect()
    }

    /// Tells a forecast, if this is one.
    pub fn note(&mut self, tell: impl FnOnce(&mut Trail)) {
        if let Some(trail) = self.luck.trail() {
            tell(trail);
        }
    }
}
