//! Writing a document as a person would: without its defaults, and in lines that fit.

use std::{iter::Peekable, str::Chars};

use super::{format, syntax::options};

const WIDTH: usize = 100;

/// A value of the compact text that ron writes.
#[derive(Default, PartialEq)]
struct Node {
    key: String,
    /// A number, a text or a keyword.
    head: String,
    brackets: Option<(char, char)>,
    children: Vec<Node>,
}

impl Node {
    fn of(value: &impl serde::Serialize) -> Self {
        let text = options().to_string(value).expect("a document holds only text and numbers");
        Self::read(&mut text.chars().peekable())
    }

    fn read(text: &mut Peekable<Chars<'_>>) -> Self {
        let mut node = Self::default();
        while let Some(c) = text.next_if(|c| !",)]}".contains(*c)) {
            match c {
                ':' => node.key = std::mem::take(&mut node.head),
                '"' => node.head = quoted(text),
                '(' | '[' | '{' => {
                    while text.peek().is_some_and(|c| !")]}".contains(*c)) {
                        node.children.push(Self::read(text));
                        text.next_if_eq(&',');
                    }
                    node.brackets = text.next().map(|close| (c, close));
                }
                _ => node.head.push(c),
            }
        }
        node
    }

    /// `within` is the field that holds this value's struct, or the list or map of them.
    fn is_default(&self, within: &str) -> bool {
        let is_blank = self.brackets.is_some() && self.head.is_empty() && self.children.is_empty();
        match (within, self.key.as_str(), self.head.as_str()) {
            (.., "None") => true,
            ("phases", "actions" | "timeslots" | "below", _)
            | ("sheets" | "units", "hp" | "speed" | "sheet", _) => false,
            (_, "uses" | "arrives" | "version" | "library" | "prop", _) => false,
            (_, "range" | "reach" | "price", number)
            | ("terrain" | "props", "cost", number)
            | ("sheets", "potential", number) => number == "1",
            (_, "control", "Ai")
            | (_, "targets" | "on", "Foe")
            | (_, "check", "Routine")
            | (_, "theme", "Grass") => true,
            (.., head) => is_blank || ["0", "false", "\"\""].contains(&head),
        }
    }

    fn drop_defaults(&mut self, within: &str) {
        let is_field = |node: &Self| !node.key.is_empty() && !node.key.starts_with('"');
        if self.key == "rules" {
            let usual = Self::of(&format::Rules::default());
            return self.children.retain(|switch| !usual.children.contains(switch));
        }
        let within = if is_field(self) { self.key.as_str() } else { within };
        self.children.iter_mut().for_each(|child| child.drop_defaults(within));
        self.children.retain(|child| !is_field(child) || !child.is_default(within));
    }

    fn opening(&self) -> String {
        let key = if self.key.is_empty() { String::new() } else { format!("{}: ", self.key) };
        format!(
            "{key}{}{}",
            self.head,
            self.brackets.map(|pair| pair.0.to_string()).unwrap_or_default()
        )
    }

    fn in_one_line(&self) -> String {
        let children: Vec<_> = self.children.iter().map(Self::in_one_line).collect();
        self.opening()
            + &children.join(", ")
            + &self.brackets.map(|pair| pair.1.to_string()).unwrap_or_default()
    }

    fn laid_out(&self, depth: usize) -> String {
        let (line, indent) = (self.in_one_line(), "    ".repeat(depth + 1));
        let is_list_of_lines = depth == 0
            || ["map", "parties", "units"].contains(&self.key.as_str())
            || self.children.iter().any(|child| child.key == "units");
        let fits =
            |text: &str, taken: usize| taken + text.chars().count() < WIDTH && !text.contains('\n');
        let Some((_, close)) =
            self.brackets.filter(|_| is_list_of_lines || !fits(&line, 4 * depth))
        else {
            return line;
        };
        // The short fields of a sheet or an action share lines.
        let shares_lines = depth > 1 && !["map", "units"].contains(&self.key.as_str());
        let mut lines: Vec<String> = Vec::new();
        for child in self.children.iter().map(|child| child.laid_out(depth + 1)) {
            match lines
                .last_mut()
                .filter(|last| shares_lines && fits(&format!("{last} {child}"), indent.len()))
            {
                Some(last) => *last += &format!(" {child},"),
                None => lines.push(child + ","),
            }
        }
        let body: String = lines.iter().map(|line| format!("{indent}{line}\n")).collect();
        format!("{}\n{body}{}{close}", self.opening(), "    ".repeat(depth))
    }
}

/// The rest of a text, with the escapes undone that ron makes and doesn't need.
fn quoted(text: &mut Peekable<Chars<'_>>) -> String {
    let mut result = "\"".to_owned();
    while let Some(c) = text.next().filter(|&c| c != '"') {
        match (c, text.next_if(|_| c == '\\')) {
            (_, Some('\'')) => result.push('\''),
            (_, Some('n')) => result.push('\n'),
            (c, escaped) => result.extend([c].into_iter().chain(escaped)),
        }
    }
    result + "\""
}

/// `within` is the list that `value` would be an entry of, or nothing for a whole document.
pub fn write(value: &impl serde::Serialize, within: &str) -> String {
    let mut node = Node::of(value);
    node.drop_defaults(within);
    node.laid_out(0) + "\n"
}
