//! Writing a value as a person would: without its defaults, and in lines that fit.

use super::tree::{Node, Shape};

pub const WIDTH: usize = 100;
pub const USUAL_STEP: &str = "    ";

/// Where a value goes.
#[derive(Clone, Copy)]
pub struct Margin<'a> {
    /// How many values lie around it.
    pub depth: usize,
    /// What its first line starts with.
    pub indent: &'a str,
    /// What each further level adds to the indent.
    pub step: &'a str,
}

/// Without the key.
pub fn in_one_line(node: &Node) -> String {
    node.around(node.stated().map(|child| child.label() + &in_one_line(child)))
}

/// In one line, and with fields and entries by name, so that their order makes no difference.
pub fn sorted(node: &Node) -> String {
    let mut children: Vec<_> = node.stated().collect();
    children.sort_by_key(|child| &child.key);
    node.around(children.into_iter().map(|child| child.label() + &sorted(child)))
}

/// With the key.
pub fn laid_out(node: &Node, margin: Margin) -> String {
    let line = node.label() + &in_one_line(node);
    let is_list_of_lines = margin.depth == 0
        || ["map", "parties", "units"].contains(&node.key.as_str())
        || node.stated().any(|child| child.key == "units");
    let fits = |text: &str, indent: &str| {
        indent.len() + text.chars().count() < WIDTH && !text.contains('\n')
    };
    if node.shape == Shape::Plain || (!is_list_of_lines && fits(&line, margin.indent)) {
        return line;
    }
    let indent = [margin.indent, margin.step].concat();
    let inner = Margin { depth: margin.depth + 1, indent: &indent, ..margin };
    // The short fields of a sheet or an action share lines.
    let shares_lines = margin.depth > 1 && !["map", "units"].contains(&node.key.as_str());
    let mut lines: Vec<String> = Vec::new();
    for child in node.stated().map(|child| laid_out(child, inner)) {
        let has_room = |last: &&mut String| fits(&format!("{last} {child}"), &indent);
        match lines.last_mut().filter(|last| shares_lines && has_room(last)) {
            Some(last) => *last += &format!(" {child},"),
            None => lines.push(child + ","),
        }
    }
    let body: String = lines.iter().map(|line| format!("{indent}{line}\n")).collect();
    let (open, close) = node.shape.brackets();
    format!("{}{}{open}\n{body}{}{close}", node.label(), node.head, margin.indent)
}

pub fn as_file(root: &Node) -> String {
    laid_out(root, Margin { depth: 0, indent: "", step: USUAL_STEP }) + "\n"
}
