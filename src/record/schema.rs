//! The record format: the written name of everything, beside the engine's.
//!
//! The names in quotes are promised for good. When the engine renames or reshapes something, only
//! the right-hand side moves, or the type gets a `Wire` of its own that reads the old shape.

use serde_json::Value;

use super::{
    DiceMode, Throw,
    wire::{self, Names, Read, Wire, fields, variants},
};
use crate::{
    battle::{
        ActiveStatus, Aim, Amendment, Attempt, Blow, Call, Cause, Change, Command, Concord, Decree,
        Deed, Departure, Ending, Entry, Event, Fiat, Firing, FocusChange, GmState, Goal, Habit,
        Hit, Mark, Number, Object, Outcome, Presence, Question, Reaction, Recollection, Reflex,
        Rest, Retry, Roll, Seat, Snapshot, Stage, Standing, Stride, Subject, Swing, Task,
        TurnState, Unit, Usage,
    },
    board::Direction,
    content::{Control, Damage, DamageKind, DamageKinds, Flux, Ruled, Ruling, Setup, Share},
    dice::{Grade, Purpose, Reading, RollRequest, Roller, System, Trial, Verdict},
};

variants! {
    Command {
        "roll_initiative": RollInitiative,
        "start_turn": StartTurn,
        "call_off": CallOff,
        "react": React { "dice": dice, "always": always },
        "roll": Roll,
        "focus": Focus { "unit": unit, "affinity": affinity },
        "move": Move { "unit": unit, "path": path },
        "buy_speed": BuySpeed { "unit": unit, "dice": dice },
        "act": Act { "unit": unit, "action": action, "aim": aim, "dice": dice },
        "build": Build { "unit": unit, "action": action, "dice": dice },
        "rule": Rule("ruling": ruling),
        "improvise": Improvise { "deed": deed, "helpers": helpers, "words": words },
        "push": Push { "helpers": helpers },
        "let_go": LetGo,
        "hero_point": HeroPoint { "spend": spend },
        "end_turn": EndTurn { "stored": stored },
        "decree": Decree("decree": decree),
        "end": End { "agrees": agrees },
    }
}

variants! {
    Decree {
        "hp": Hp { "unit": unit, "hp": hp },
        "funds": Funds { "unit": unit, "dice": dice, "timeslots": timeslots },
        "status": Status { "unit": unit, "status": status, "turns": turns },
        "place": Place { "unit": unit, "to": to },
        "conceal": Conceal { "unit": unit, "concealed": concealed },
        "remove": Remove { "unit": unit },
        "add": Add { "sheet": sheet, "party": party, "at": at, "concealed": concealed },
        "terrain": Terrain { "at": at, "to": to },
        "check": Check { "call": call, "helpers": helpers = Vec::new(), "goal": goal = String::new() },
        "amend": Amend("amendment": amendment),
        "refuse": Refuse { "unit": unit, "intent": intent },
        "remark": Remark("words": words),
        "end": End { "winner": winner },
        "preside": Preside("is_presiding": is_presiding),
        "rename": Rename { "unit": unit, "name": name },
        "change": Change("change": change),
        "ping": Ping { "at": at },
        "roll": Roll { "dice": dice, "is_secret": is_secret },
        "party_check": PartyCheck { "call": call, "goal": goal },
        "hold_next_roll": HoldNextRoll("is_held": is_held),
        "roam": Roam { "party": party },
        "rest": Rest("rest": rest),
    }
    Fiat {
        "presided": Presided { "is_presiding": is_presiding },
        "renamed": Renamed { "unit": unit, "name": name },
        "changed": Changed { "change": change },
        "pinged": Pinged { "at": at },
        "next_roll_held": NextRollHeld { "is_held": is_held },
        "die_cast": DieCast { "sides": sides, "face": face, "is_subtracted": is_subtracted },
        "cast": Cast { "flat": flat, "is_secret": is_secret },
        "party_called": PartyCalled { "call": call },
        "tallied": Tallied,
        "opposed": Opposed { "attribute": attribute },
        "graded": Graded,
        "graded_effect": GradedEffect { "verdict": verdict, "effect": effect },
        "decided": Decided { "outcome": outcome },
        "agreed": Agreed,
        "fought_on": FoughtOn { "outcome": outcome },
        "rekindled": Rekindled,
        "roamed": Roamed { "party": party, "is_fresh": is_fresh },
        "rested": Rested { "party": party, "rest": rest },
        "mustered": Mustered,
    }
    Number {
        "max_hp": MaxHp, "speed": Speed, "defense": Defense, "evade": Evade, "funds": Funds,
        "potential": Potential, "reactions": Reactions, "rating": Rating("attribute": attribute),
        "shield": Shield, "speed_left": SpeedLeft, "hero_points": HeroPoints,
    }
    Rest { "short": Short, "long": Long }
}

variants! {
    Event {
        "initiative_rolled": InitiativeRolled { "party": party, "face": face, "again": again },
        "seated": Seated { "party": party, "roll": roll },
        "round_started": RoundStarted { "round": round },
        "turn_started": TurnStarted { "party": party },
        "turn_lost": TurnLost { "party": party },
        "ambushed": Ambushed { "unit": unit },
        "arrived": Arrived { "unit": unit, "at": at },
        "readied": Readied { "unit": unit, "timeslots": timeslots, "awaits_focus": awaits_focus },
        "focused": Focused { "unit": unit, "placed": placed, "forced": forced, "rolled": rolled },
        "focus_changed": FocusChanged { "unit": unit, "from": from, "to": to, "how": how },
        "speed_bought": SpeedBought {
            "unit": unit, "dice": dice, "timeslots": timeslots, "hexes": hexes,
        },
        "moving": Moving { "unit": unit, "to": to, "hexes": hexes },
        "stepped": Stepped { "unit": unit, "to": to, "cost": cost },
        "halted": Halted { "unit": unit },
        "revealed": Revealed { "unit": unit },
        "body_shifted": BodyShifted { "unit": unit, "to": to },
        "action_used": ActionUsed {
            "unit": unit, "action": action, "aim": aim, "dice": dice, "timeslots": timeslots,
        },
        "hit_rolled": HitRolled {
            "unit": unit, "action": action, "aim": aim, "reading": reading, "hit": hit,
        },
        "fumbled": Fumbled { "unit": unit },
        "evade_rolled": EvadeRolled {
            "unit": unit, "face": face, "evade": evade, "evaded": evaded,
        },
        "die_rolled": DieRolled { "unit": unit, "sides": sides, "face": face },
        "damage_rolled": DamageRolled {
            "unit": unit, "damage": damage, "total": total, "maximum": maximum,
        },
        "damaged": Damaged { "unit": unit, "blow": blow, "cause": cause },
        "healed": Healed { "unit": unit, "dice": dice, "amount": amount, "cause": cause },
        "downed": Downed { "unit": unit },
        "revived": Revived { "unit": unit },
        "phase_changed": PhaseChanged { "unit": unit, "phase": phase },
        "status_gained": StatusGained {
            "unit": unit, "status": status, "turns": turns, "giver": giver,
        },
        "status_resisted": StatusResisted { "unit": unit, "status": status },
        "status_ended": StatusEnded { "unit": unit, "status": status },
        "shoved": Shoved { "unit": unit, "to": to, "pulled": pulled },
        "held_fast": HeldFast { "unit": unit },
        "left": Left { "unit": unit, "how": how },
        "terrain_changed": TerrainChanged { "at": at, "from": from, "to": to },
        "summoned": Summoned {
            "unit": unit, "sheet": sheet, "party": party, "at": at, "concealed": concealed,
        },
        "noted": Noted { "note": note },
        "concord_stepped": ConcordStepped {
            "unit": unit, "action": action, "dice": dice, "timeslots": timeslots,
        },
        "concord_broken": ConcordBroken { "unit": unit, "action": action },
        "ruled": Ruled { "price": price, "difficulty": difficulty, "radius": radius, "topic": topic },
        "ruled_effect": RuledEffect { "effect": effect, "is_setback": is_setback },
        "improvised": Improvised { "deed": deed, "timeslots": timeslots },
        "joined": Joined { "unit": unit, "die": die },
        "pushing": Pushing { "unit": unit },
        "check_rolled": CheckRolled { "unit": unit, "reading": reading, "flux": flux },
        "resisted": Resisted { "unit": unit, "attribute": attribute, "reading": reading },
        "rolled_off": RolledOff { "unit": unit, "face": face },
        "hero_point_offered": HeroPointOffered { "unit": unit, "retry": retry },
        "hero_point_answered": HeroPointAnswered { "unit": unit, "spent": spent },
        "type_held": TypeHeld { "flux": flux, "verdict": verdict },
        "judged": Judged { "unit": unit, "verdict": verdict, "is_final": is_final },
        "let_go": LetGo { "unit": unit },
        "trick_worked": TrickWorked { "intent": intent, "party": party },
        "leapt": Leapt { "unit": unit, "to": to },
        "equipped": Equipped { "unit": unit, "gear": gear },
        "stored": Stored { "unit": unit, "dice": dice },
        "turn_ended": TurnEnded { "party": party },
        "objective_failed": ObjectiveFailed { "team": team, "unit": unit },
        "ended": Ended { "outcome": outcome },
        "hp_set": HpSet { "unit": unit, "hp": hp },
        "funds_set": FundsSet { "unit": unit, "dice": dice, "timeslots": timeslots },
        "placed": Placed { "unit": unit, "to": to },
        "concealed": Concealed { "unit": unit },
        "check_called": CheckCalled { "unit": unit, "attribute": attribute, "reading": reading },
        "amended": Amended { "amendment": amendment },
        "refused": Refused { "unit": unit, "intent": intent },
        "remarked": Remarked,
        "order_dissolved": OrderDissolved,
        "stopped": Stopped { "unit": unit, "at": at, "cost": cost },
        "teleported": Teleported { "unit": unit, "to": to },
        "spotted": Spotted { "unit": unit },
        "scouted": Scouted { "team": team },
        "stumbled": Stumbled { "unit": unit, "dice": dice, "timeslots": timeslots },
        "save_rolled": SaveRolled { "unit": unit, "attribute": attribute, "reading": reading },
        "chance_rolled": ChanceRolled { "unit": unit, "share": share, "face": face },
        "shielded": Shielded { "unit": unit, "dice": dice, "amount": amount, "cause": cause },
        "sapped": Sapped { "unit": unit, "amount": amount },
        "gained": Gained { "unit": unit, "die": die, "is_kept": is_kept },
        "prop_damaged": PropDamaged { "at": at, "blow": blow, "cause": cause },
        "prop_broke": PropBroke { "at": at },
        "triggered": Triggered { "firing": firing },
        "reacted": Reacted { "firing": firing, "action": action },
        "phase_began": PhaseBegan { "unit": unit, "phase": phase },
        "prop_burst": PropBurst { "at": at, "terrain": terrain },
        "happened": Happened { "event": id },
        "reaction_offered": ReactionOffered { "reaction": reaction },
        "reaction_answered": ReactionAnswered {
            "unit": unit, "trigger": trigger, "accepts": accepts, "always": always,
        },
        "roll_awaited": RollAwaited { "request": request },
        "roll_resumed": RollResumed,
        "postponed": Postponed { "entry": entry },
        "marked": Marked { "mark": mark },
        "called": Called { "call": call },
        "assisted": Assisted { "unit": unit },
        "fiat": Fiat("fiat": fiat),
    }
}

variants! {
    Question {
        "push": Push("unit": unit),
        "hero_point": HeroPoint("unit": unit, "retry": retry),
        "react": React("reaction": reaction),
        "roll": Roll("request": request),
        "end": End("outcome": outcome),
    }
    Task {
        "initiative": Initiative,
        "open_round": OpenRound,
        "open_turn": OpenTurn,
        "greet": Greet,
        "ready": Ready,
        "pass_if_idle": PassIfIdle,
        "focus": Focus { "unit": unit, "affinity": affinity },
        "step": Step("stride": stride),
        "end_walk": EndWalk { "unit": unit, "goal": goal, "lurker": lurker },
        "teleport": Teleport { "unit": unit, "to": to },
        "strike": Strike { "swing": swing, "is_reroll": is_reroll },
        "miss": Miss { "swing": swing, "fumbled": fumbled },
        "roll_attempt": RollAttempt,
        "reroll": Reroll { "unit": unit, "flux": flux },
        "settle_attempt": SettleAttempt,
        "close_turn": CloseTurn,
        "answer": Answer("reflex": reflex),
        "judge": Judge { "ends_round": ends_round },
        "call": Call("call": call),
        "tally": Tally,
        "cast": Cast { "count": count, "sides": sides, "is_subtracted": is_subtracted },
        "add_up": AddUp { "flat": flat, "is_secret": is_secret },
        "roam_on": RoamOn,
    }
    Reflex {
        "trigger": Trigger { "firing": firing, "is_last": is_last },
        "phase": Phase { "unit": unit, "phase": phase },
        "prop": Prop { "at": at, "terrain": terrain },
        "event": Happening("index": index),
    }
    Mark {
        "fired": Fired("firing": firing),
        "broke": Broke("at": at),
        "summoned": Summoned("unit": unit),
        "held": Held("unit": unit, "status": status),
        "startled": Startled("unit": unit),
        "stores": Stores("unit": unit, "dice": dice),
        "verdict": Verdict("outcome": outcome),
        "given": Given("value": value),
    }
}

variants! {
    Flux {
        "Ivris": Ivris, "Wava": Wava, "Voltik": Voltik, "Fenil": Fenil, "Nirum": Nirum,
        "Lumir": Lumir,
    }
    System { "Fluxterra": Fluxterra, "FracturedLands": FracturedLands, "FantasyCrux": FantasyCrux }
    Control { "player": Player, "ai": Ai, "gm": Gm }
    DiceMode { "seeded": Seeded, "held": Held, "real": Real }
    Direction {
        "east": East, "south_east": SouthEast, "south_west": SouthWest, "west": West,
        "north_west": NorthWest, "north_east": NorthEast,
    }
    Grade { "fumble": Fumble, "miss": Miss, "success": Success, "crit": Crit }
    Verdict { "fumble": Fumble, "miss": Miss, "tier1": Tier1, "tier2": Tier2, "tier3": Tier3 }
    Roller { "party": Party("index": index), "unit": Unit("index": index), "field": Field }
    Purpose {
        "initiative": Initiative, "focus": Focus, "hit": Hit, "evade": Evade, "damage": Damage,
        "healing": Healing, "check": Check, "resistance": Resistance, "outcome": Outcome,
        "chance": Chance, "free": Free,
    }
    DamageKind { "physical": Physical, "typed": Typed("flux": flux) }
    Ruled {
        "damage": Damage("damage": damage),
        "heal": Heal("dice": dice),
        "status": Status("status": status, "turns": turns),
        "push": Push("metres": metres),
        "pull": Pull("metres": metres),
        "terrain": Terrain { "from": from, "to": to },
        "summon": Summon("sheet": sheet),
        "cure": Cure("status": status),
        "expose": Expose("flux": flux),
        "reveal": Reveal,
        "surrender": Surrender,
        "end_turn": EndTurn,
    }
    Aim { "unit": Unit("id": id), "hex": Hex("at": at), "direction": Direction("way": way) }
    Subject { "unit": Unit("id": id), "hex": Hex("at": at), "gear": Gear("name": name) }
    Object { "one": One("subject": subject), "crowd": Crowd("party": party), "called": Called }
    Cause {
        "action": Action("unit": unit, "action": action),
        "terrain": Terrain("name": name),
        "status": Status("name": name),
        "deed": Deed("unit": unit),
        "reaction": Reaction("unit": unit, "action": action),
        "trigger": Trigger("unit": unit, "trigger": trigger),
        "phase": Phase("unit": unit, "phase": phase),
        "prop": Prop("name": name),
        "event": Happening("index": index),
    }
    Standing { "always": Always, "never": Never }
    FocusChange { "rerolled": Rerolled, "converted": Converted }
    Departure { "fell": Fell, "surrendered": Surrendered, "withdrew": Withdrew }
    Ending {
        "last_standing": LastStanding,
        "objective": Objective("index": index),
        "rival_objectives": RivalObjectives,
        "nobody_left": NobodyLeft,
        "round_limit": RoundLimit, "decreed": Decreed,
        "stalemate": Stalemate,
        "event": Happening("index": index),
    }
    Retry {
        "hit": Hit { "action": action, "aim": aim, "fumbled": fumbled,
            "extra": extra = 0, "in_reaction": in_reaction },
        "save": Save { "attribute": attribute, "reading": reading },
        "check": Check { "flux": flux },
    }
    Presence { "awaited": Awaited, "on_board": OnBoard, "gone": Gone, "unseen": Unseen }
    Stage {
        "initiative": Initiative,
        "between_turns": BetweenTurns,
        "in_turn": InTurn,
        "roaming": Roaming("party": party),
        "over": Over("outcome": outcome),
    }
}

fields! {
    Throw {
        "roller": roller, "purpose": purpose, "sides": sides, "faces": faces, "position": position, "fudged_from": fudged_from,
    }
    Amendment { "price": price, "difficulty": difficulty, "situation": situation }
    Trial { "system": system, "rating": rating, "situation": situation, "difficulty": difficulty }
    Reading { "trial": trial, "face": face, "rolled": rolled }
    Hit { "grade": grade, "rows": rows }
    Blow { "rounded": rounded, "doubled": doubled, "defense": defense, "shielded": shielded = 0 }
    Damage { "dice": dice, "kind": kind }
    Deed {
        "unit": unit, "from": from, "intent": intent, "subject": subject, "attribute": attribute,
        "dice": dice, "types": types,
    }
    Ruling {
        "price": price, "difficulty": difficulty, "radius": radius, "success": success,
        "setback": setback, "topic": topic, "against": against, "is_graded": is_graded,
        "tier2": tier2 = Vec::new(), "tier3": tier3 = Vec::new(), "fumble": fumble = Vec::new(),
        "sayings": sayings = Vec::new(),
    }
    Change { "unit": unit, "number": number, "value": value }
    GmState {
        "is_presiding": is_presiding, "holds_next_roll": holds_next_roll,
        "names": names = Vec::new(), "changes": changes = Vec::new(), "waived": waived = Vec::new(),
        "forgiven": forgiven = Vec::new(), "result": result, "is_off_script": is_off_script,
    }
    Outcome { "winner": winner, "ending": ending }
    Seat { "party": party, "roll": roll, "ambushed": ambushed }
    ActiveStatus { "status": status, "turns": turns, "fresh": fresh, "giver": giver,
        "extra_stacks": extra_stacks = 0 }
    Habit { "trigger": trigger, "times": times, "answer": answer }
    Usage { "action": action, "times": times, "cooldown": cooldown }
    Concord { "action": action, "steps": steps, "is_fresh": is_fresh }
    TurnState {
        "awaits_focus": awaits_focus, "timeslots": timeslots, "speed_bought": speed_bought,
        "speed_spent": speed_spent, "fumbled": fumbled,
    }
    Unit {
        "id": id, "sheet": sheet, "party": party, "presence": presence, "hex": hex, "hp": hp,
        "flux": flux, "statuses": statuses, "usage": usage, "concord": concord, "worn": worn,
        "items_used": items_used, "hero_points_spent": hero_points_spent, "ambushed": ambushed,
        "concealed": concealed, "turn": turn, "shield": shield = 0,
        "took": took = DamageKinds::default(), "reactions_spent": reactions_spent = 0,
        "habits": habits = Vec::new(), "sapped": sapped = 0, "gained": gained = 0,
        "banked": banked = 0, "phases_begun": phases_begun = 0, "arrival": arrival = 0;
        incoming, profile
    }
    Roll { "unit": unit, "flux": flux, "reading": reading, "resists": resists, "stands": stands }
    Attempt {
        "deed": deed, "helpers": helpers, "open_types": open_types, "held": held, "rolls": rolls,
        "call": call,
    }
    Goal { "key": key, "topic": topic, "is_lost": is_lost, "outlasts_turn": outlasts_turn }
    Snapshot {
        "round": round, "last_blow": last_blow,
        "stage": stage, "order": order, "seat": seat, "terrain": terrain,
        "units": units, "last_actor": last_actor, "question": question, "attempt": attempt,
        "goals": goals, "tricks": tricks, "ruling": ruling, "amendment": amendment,
        "agenda": agenda = Vec::new(), "marks": marks = Vec::new(), "dents": dents = Vec::new(),
        "happened": happened = Vec::new(), "fog": recollections = Vec::new(),
        "gm": gm = GmState::default(),
    }
    Recollection { "runs": runs, "stale": stale }
    Share { "numerator": numerator, "denominator": denominator }
    RollRequest { "roller": roller, "purpose": purpose, "count": count, "sides": sides }
    Call {
        "unit": unit, "attribute": attribute, "difficulty": difficulty, "situation": situation,
        "against": against, "is_immediate": is_immediate, "is_secret": is_secret, "topic": topic,
    }
    Firing { "bearer": bearer, "other": other, "trigger": trigger }
    Reaction { "firing": firing, "action": action, "aim": aim }
    Entry { "task": task, "in_reaction": in_reaction }
    Swing { "unit": unit, "action": action, "aim": aim, "extra": extra = 0 }
    Stride {
        "unit": unit, "from": from, "to": to, "refuge": refuge, "is_last": is_last,
        "is_charge": is_charge, "is_announced": is_announced,
    }
}
