//! What a block must hold for a query to match in it.

use std::collections::BTreeSet;

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::filter::{ASCII_LOOKALIKES, gram};
use crate::{Case, Query};

const MOST_STRINGS: usize = 32;
const LARGEST_CLASS: usize = 8;

#[derive(PartialEq)]
pub enum Plan {
    Gram(u32),
    /// With no parts, this rules nothing out.
    All(Vec<Plan>),
    Any(Vec<Plan>),
}

const ANYTHING: Plan = Plan::All(Vec::new());

/// Every text that an expression matches, case folded.
type Strings = BTreeSet<Vec<u8>>;

enum Knowledge {
    Exactly(Strings),
    Needs(Plan),
}

impl Plan {
    pub fn of(query: &Query) -> Plan {
        match query {
            Query { invert: true, .. } => ANYTHING,
            Query {
                multiline: true, ..
            } => Plan::of_patterns(query).for_one_line(),
            _ => Plan::of_patterns(query),
        }
    }

    /// The texts that a match needs may lie in different blocks, so only one is asked for.
    fn for_one_line(self) -> Plan {
        match self {
            Plan::Any(parts) => any(parts.into_iter().map(Plan::for_one_line).collect()),
            Plan::All(parts) if !matches!(parts.first(), Some(Plan::Gram(_))) => parts
                .into_iter()
                .map(Plan::for_one_line)
                .max_by_key(Plan::strength)
                .unwrap_or(ANYTHING),
            text => text,
        }
    }

    /// The fewest grams that pass.
    fn strength(&self) -> usize {
        match self {
            Plan::Gram(_) => 1,
            Plan::All(parts) => parts.iter().map(Plan::strength).sum(),
            Plan::Any(parts) => parts.iter().map(Plan::strength).min().unwrap_or(0),
        }
    }

    fn of_patterns(query: &Query) -> Plan {
        if !query.regex && query.patterns.iter().all(|pattern| pattern.is_ascii()) {
            let folded = |pattern: &String| pattern.as_bytes().to_ascii_lowercase();
            return Knowledge::Exactly(query.patterns.iter().map(folded).collect()).into_plan();
        }
        let group = |pattern: &String| match query.regex {
            true => format!("(?:{pattern})"),
            false => format!("(?:{})", regex_syntax::escape(pattern)),
        };
        let pattern = query
            .patterns
            .iter()
            .map(group)
            .collect::<Vec<_>>()
            .join("|");
        let plan_for = |ignore_case| {
            let mut parser = ParserBuilder::new()
                .utf8(false)
                .case_insensitive(ignore_case)
                .build();
            parser
                .parse(&pattern)
                .map_or(ANYTHING, |hir| analyse(&hir).into_plan())
        };
        match query.case {
            Case::Sensitive => plan_for(false),
            Case::Insensitive => plan_for(true),
            // Allowing for both saves repeating ripgrep's rule. For ASCII they are the same plan.
            Case::Smart => any(vec![plan_for(false), plan_for(true)]),
        }
    }

    /// Tests 64 filters at once. `rows` has a word for each bit, and each filter is one column.
    pub fn passing(&self, rows: &[u64], bits_log: u32) -> u64 {
        match self {
            Plan::Gram(hash) => rows[(hash >> (32 - bits_log)) as usize],
            Plan::Any(parts) => parts
                .iter()
                .fold(0, |mask, part| mask | part.passing(rows, bits_log)),
            Plan::All(parts) => {
                let mut mask = u64::MAX;
                for part in parts {
                    mask &= part.passing(rows, bits_log);
                    if mask == 0 {
                        break;
                    }
                }
                mask
            }
        }
    }
}

fn any(mut parts: Vec<Plan>) -> Plan {
    parts.dedup();
    if parts.is_empty() || parts.contains(&ANYTHING) {
        ANYTHING
    } else {
        Plan::Any(parts)
    }
}

impl Knowledge {
    fn into_plan(self) -> Plan {
        let grams_of = |text: &Vec<u8>| {
            let lines = text.split(|&byte| byte == b'\n');
            let text = lines.max_by_key(|line| line.len()).unwrap_or_default();
            let grams = text.windows(4).chain(text.windows(3));
            Plan::All(grams.map(|bytes| Plan::Gram(gram(bytes))).collect())
        };
        match self {
            Knowledge::Exactly(strings) => any(strings.iter().map(grams_of).collect()),
            Knowledge::Needs(plan) => plan,
        }
    }
}

fn empty_string() -> Strings {
    Strings::from([Vec::new()])
}

fn analyse(hir: &Hir) -> Knowledge {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => Knowledge::Exactly(empty_string()),
        HirKind::Literal(literal) => Knowledge::Exactly([literal.0.to_ascii_lowercase()].into()),
        HirKind::Class(class) => {
            members(class).map_or(Knowledge::Needs(ANYTHING), Knowledge::Exactly)
        }
        HirKind::Capture(capture) => analyse(&capture.sub),
        HirKind::Repetition(repeat) => match (analyse(&repeat.sub), repeat.min, repeat.max) {
            (Knowledge::Exactly(strings), 0, Some(1)) => {
                Knowledge::Exactly(&strings | &empty_string())
            }
            (_, 0, _) => Knowledge::Needs(ANYTHING),
            (once, ..) => Knowledge::Needs(once.into_plan()),
        },
        HirKind::Concat(parts) => concatenation(parts),
        HirKind::Alternation(parts) => alternation(parts),
    }
}

fn members(class: &Class) -> Option<Strings> {
    let members: Vec<Vec<u8>> = match class {
        Class::Unicode(class) => class
            .iter()
            .flat_map(|range| range.start()..=range.end())
            .map(|letter| letter.to_ascii_lowercase().to_string())
            .filter(|letter| !ASCII_LOOKALIKES.contains(&letter.as_str()))
            .map(String::into_bytes)
            .take(LARGEST_CLASS + 1)
            .collect(),
        Class::Bytes(class) => class
            .iter()
            .flat_map(|range| range.start()..=range.end())
            .map(|byte| vec![byte.to_ascii_lowercase()])
            .collect(),
    };
    (1..=LARGEST_CLASS)
        .contains(&members.len())
        .then(|| members.into_iter().collect())
}

/// Joins neighbouring parts while the strings stay few, so that grams can span them.
fn concatenation(parts: &[Hir]) -> Knowledge {
    let mut needs = Vec::new();
    let mut run = empty_string();
    for part in parts {
        match analyse(part) {
            Knowledge::Exactly(next) if run.len() * next.len() <= MOST_STRINGS => {
                let joined = run
                    .iter()
                    .flat_map(|a| next.iter().map(move |b| [&a[..], b].concat()));
                run = joined.collect();
            }
            Knowledge::Exactly(next) => {
                needs.push(Knowledge::Exactly(std::mem::replace(&mut run, next)).into_plan());
            }
            Knowledge::Needs(plan) => {
                let ended = std::mem::replace(&mut run, empty_string());
                needs.extend([Knowledge::Exactly(ended).into_plan(), plan]);
            }
        }
    }
    if needs.is_empty() {
        return Knowledge::Exactly(run);
    }
    needs.push(Knowledge::Exactly(run).into_plan());
    needs.retain(|plan| *plan != ANYTHING);
    Knowledge::Needs(Plan::All(needs))
}

fn alternation(parts: &[Hir]) -> Knowledge {
    let mut strings = Strings::new();
    let mut plans = Vec::new();
    for part in parts {
        match analyse(part) {
            Knowledge::Exactly(more) => strings.extend(more),
            Knowledge::Needs(plan) => plans.push(plan),
        }
    }
    if plans.is_empty() {
        return Knowledge::Exactly(strings);
    }
    if !strings.is_empty() {
        plans.push(Knowledge::Exactly(strings).into_plan());
    }
    Knowledge::Needs(any(plans))
}
