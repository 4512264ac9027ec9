//! Rewrites the items between a pair of brackets, keeping the spacing and the comments around them.

use std::ops::Range;

use crate::content::ron::{INDENT, RonPiece, SyntaxTree};

/// An item of the rewritten brackets.
pub(crate) enum ItemEdit {
    /// The old item with this index, and its text now.
    Kept(usize, String),
    /// The old item with this index is gone. Its comments stay.
    Removed(usize),
    /// A new item, with a label such as `name: `.
    Added(String, RonPiece),
}

/// The text around an old item.
struct Surround {
    /// From the end of the item before.
    lead: Range<usize>,
    /// Between the item and its comma.
    gap: Range<usize>,
    has_comma: bool,
    /// The comments that end its line.
    tail: Range<usize>,
}

/// A file's text, and the ways of changing it that respect how it was typed.
#[derive(Clone, Copy)]
pub(crate) struct TextEditor<'d>(pub &'d SyntaxTree);

impl<'d> TextEditor<'d> {
    pub fn text(self, span: Range<usize>) -> &'d str {
        &self.0.source.text[span]
    }

    /// The text of `outer` with `inner` replaced by `text`.
    pub fn around(self, outer: &Range<usize>, inner: &Range<usize>, text: &str) -> String {
        [self.text(outer.start..inner.start), text, self.text(inner.end..outer.end)].concat()
    }

    fn line_end(self) -> &'static str {
        let first_line = self.0.source.text.split('\n').next().unwrap_or_default();
        if first_line.ends_with('\r') { "\r\n" } else { "\n" }
    }

    /// The indentation of the line that `at` is on, and the column of `at`.
    fn margin(self, at: usize) -> (&'d str, usize) {
        let line = self.text(0..at).rsplit('\n').next().unwrap_or_default();
        (&line[..line.len() - line.trim_start_matches([' ', '\t']).len()], line.len())
    }

    fn comments(self, span: &Range<usize>) -> impl Iterator<Item = &'d Range<usize>> + use<'d> {
        let first = self.0.comments.partition_point(|comment| comment.start < span.start);
        let end = span.end;
        self.0.comments[first..].iter().take_while(move |comment| comment.end <= end)
    }

    /// The text that takes the place of `span`: any comments that were in it, and then `piece`.
    pub fn replacement(self, span: &Range<usize>, piece: &RonPiece) -> String {
        let (indent, column) = self.margin(span.start);
        let comments =
            self.comments(span).map(|it| [self.text(it.clone()), self.line_end(), indent, INDENT].concat());
        comments.collect::<String>() + &piece.laid_out(indent, column).replace('\n', self.line_end())
    }

    /// The first `wanted` in `span` that is not in a comment.
    fn find(self, span: Range<usize>, wanted: char) -> Option<usize> {
        let mut start = span.start;
        self.comments(&span).cloned().chain(std::iter::once(span.end..span.end)).find_map(|comment| {
            let plain = std::mem::replace(&mut start, comment.end)..comment.start;
            self.text(plain.clone()).find(wanted).map(|at| plain.start + at)
        })
    }

    fn surrounds(self, brackets: &Range<usize>, items: &[Range<usize>]) -> Vec<Surround> {
        let mut start = brackets.start + 1;
        let next_starts = items.iter().skip(1).map(|item| item.start).chain([brackets.end - 1]);
        let surround = |(item, next): (&Range<usize>, usize)| {
            let comma = self.find(item.end..next, ',');
            let after = comma.map_or(item.end, |comma| comma + 1);
            let line = after..self.find(after..next, '\n').unwrap_or(after);
            let tail = after..self.comments(&line).last().map_or(after, |comment| comment.end);
            let lead = std::mem::replace(&mut start, tail.end)..item.start;
            Surround { lead, gap: item.end..comma.unwrap_or(item.end), has_comma: comma.is_some(), tail }
        };
        items.iter().zip(next_starts).map(surround).collect()
    }

    /// The text of `brackets`, whose items were at `items`, when they are `edits`. There was at least one.
    pub fn rewrite(self, brackets: &Range<usize>, items: &[Range<usize>], edits: Vec<ItemEdit>) -> String {
        let surrounds = self.surrounds(brackets, items);
        let (Some(last), Some(last_item)) = (surrounds.last(), items.last()) else {
            return self.text(brackets.clone()).to_owned();
        };
        // New items follow the manner of the old: a line each, or all in a row.
        let starts_line =
            surrounds.iter().rev().find(|surround| self.text(surround.lead.clone()).contains('\n'));
        let (indent, column) = self.margin(starts_line.map_or(last_item.start, |surround| surround.lead.end));
        let new_line = [self.line_end(), indent].concat();
        let mut out = CommentSafeText {
            text: self.text(brackets.start..brackets.start + 1).to_owned(),
            new_line,
            in_comment: false,
        };
        let mut to_come = edits.iter().filter(|edit| !matches!(edit, ItemEdit::Removed(_))).count();
        let mut comma = || {
            to_come -= 1;
            if to_come > 0 || last.has_comma { "," } else { "" }
        };

        for edit in edits {
            match edit {
                ItemEdit::Kept(index, text) => {
                    let Surround { lead, gap, tail, .. } = &surrounds[index];
                    let lead = self.text(lead.clone());
                    let moved_to_front = index > 0 && out.text.len() == 1;
                    let moved_from_front = index == 0 && out.text.len() > 1 && lead.is_empty();
                    out.push(if moved_to_front { lead.trim_start_matches(' ') } else { lead });
                    out.push(if moved_from_front { " " } else { "" });
                    out.push(&[&text, self.text(gap.clone()), comma(), self.text(tail.clone())].concat());
                    out.in_comment = !tail.is_empty();
                }
                ItemEdit::Removed(index) => {
                    for comment in self.comments(&(surrounds[index].lead.start..surrounds[index].tail.end)) {
                        out.push(&[&out.new_line, self.text(comment.clone())].concat());
                        out.in_comment = true;
                    }
                }
                ItemEdit::Added(label, piece) => {
                    let in_row = if out.text.len() > 1 { " " } else { "" };
                    let lead = if starts_line.is_some() { &out.new_line } else { in_row };
                    let text = piece.laid_out(indent, column + label.len()).replace('\n', self.line_end());
                    out.push(&[lead, &label, &text, comma()].concat());
                }
            }
        }
        out.push(self.text(last.tail.end..brackets.end));
        out.text
    }
}

/// Text in which nothing can land on the same line after a comment.
struct CommentSafeText {
    text: String,
    new_line: String,
    in_comment: bool,
}

impl CommentSafeText {
    fn push(&mut self, more: &str) {
        let starts_line = more.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        if !more.is_empty() && std::mem::take(&mut self.in_comment) && !starts_line {
            self.text += &self.new_line;
        }
        self.text += more;
    }
}
