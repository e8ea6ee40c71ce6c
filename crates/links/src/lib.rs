//! Looks up the rows of child columns in a parent's key. The parent is indexed once for all its children.

use tabsight_column::{Domain, FastMap, NumberColumn, TextColumn, float_key};

/// One of the two.
pub struct Part {
    pub numbers: Option<NumberColumn>,
    pub text: Option<TextColumn>,
}

pub struct LinkRequest {
    /// The columns of a key. Where it repeats, the first row counts.
    pub parent: Vec<Part>,
    /// Each has as many columns as the key.
    pub children: Vec<Vec<Part>>,
    /// The children are all the rows of the parent's own table.
    pub same_table: bool,
    pub limit: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Link {
    /// The child's rows in which every column is present, and those of them that no parent has.
    pub rows: usize,
    pub orphans: usize,
    pub orphan_rows: Vec<u32>,
    /// The parent's rows that have a child.
    pub used_parents: usize,
    /// Within one table: the rows from which following the link never ends.
    pub looping_rows: usize,
}

/// Whole numbers are compared as such, whatever their type, so that none is rounded.
#[derive(Hash, PartialEq, Eq)]
enum Value<'a> {
    Whole(u64),
    Negative(u64),
    Fraction(u64),
    Text(&'a [u8]),
}

const MISSING: u32 = u32::MAX;
const ORPHAN: u32 = u32::MAX - 1;

fn whole(value: i64) -> Value<'static> {
    if value < 0 { Value::Negative(value.unsigned_abs()) } else { Value::Whole(value as u64) }
}

fn for_each_cell<'a>(part: &'a Part, visit: &mut dyn FnMut(usize, Option<Value<'a>>)) {
    let Some(numbers) = &part.numbers else {
        let cells = part.text.iter().flat_map(TextColumn::cells);
        return cells.enumerate().for_each(|(row, cell)| visit(row, cell.map(Value::Text)));
    };
    let (keys, present) = numbers.keys();
    for (row, &key) in keys.iter().enumerate() {
        let value = match numbers.domain {
            Domain::Unsigned => Value::Whole(key),
            Domain::Signed if numbers.scale == 0 => whole((key ^ 1 << 63) as i64),
            _ => match numbers.key_value(key) {
                float if float == float as i64 as f64 => whole(float as i64),
                float => Value::Fraction(float_key(float)),
            },
        };
        visit(row, present.as_ref().is_none_or(|present| present[row]).then_some(value));
    }
}

fn row_count(parts: &[Part]) -> usize {
    parts[0].numbers.as_ref().map(NumberColumn::len).or(parts[0].text.as_ref().map(TextColumn::len)).unwrap_or(0)
}

/// For each column of the key: from the first row that agrees on the columns before, and a value, to the first row that
/// agrees on that too.
type Levels<'a> = Vec<FastMap<(u32, Value<'a>), u32>>;

fn index_key(parent: &[Part]) -> Levels<'_> {
    let mut firsts = vec![0; row_count(parent)];
    let level = |part| {
        let expected_values = if parent.len() == 1 { firsts.len() } else { 0 };
        let mut level = FastMap::with_capacity_and_hasher(expected_values, Default::default());
        for_each_cell(part, &mut |row, cell| {
            firsts[row] = cell.map_or(MISSING, |value| *level.entry((firsts[row], value)).or_insert(row as u32));
        });
        level
    };
    parent.iter().map(level).collect()
}

/// Each child row's parent row.
fn parents_of<'a>(child: &'a [Part], levels: &Levels<'a>) -> Vec<u32> {
    let mut parents = vec![0; row_count(child)];
    for (part, level) in child.iter().zip(levels) {
        for_each_cell(part, &mut |row, cell| {
            let cell = cell.filter(|_| parents[row] != MISSING);
            parents[row] = cell.map_or(MISSING, |value| level.get(&(parents[row], value)).copied().unwrap_or(ORPHAN));
        });
    }
    parents
}

/// Walks from each row to one whose fate is known, and gives that fate to the whole walk.
fn looping_rows(parents: &[u32]) -> usize {
    let mut loops: Vec<Option<bool>> = vec![None; parents.len()];
    let mut walk = Vec::new();
    for start in 0..parents.len() {
        let mut row = start;
        while loops.get(row) == Some(&None) {
            loops[row] = Some(true);
            walk.push(row);
            row = parents[row] as usize;
        }
        let fate = loops.get(row).copied().unwrap_or(Some(false));
        walk.drain(..).for_each(|row| loops[row] = fate);
    }
    loops.iter().filter(|&&fate| fate == Some(true)).count()
}

pub fn count_links(LinkRequest { parent, children, same_table, limit }: LinkRequest) -> Vec<Link> {
    let levels = index_key(&parent);
    let mut links = Vec::new();
    for child in &children {
        let parents = parents_of(child, &levels);
        let mut is_used = vec![false; row_count(&parent)];
        let mut link = Link { looping_rows: if same_table { looping_rows(&parents) } else { 0 }, ..Link::default() };
        for (row, &parent) in (0..).zip(&parents).filter(|(_, parent)| **parent != MISSING) {
            link.rows += 1;
            if parent != ORPHAN {
                link.used_parents += usize::from(!std::mem::replace(&mut is_used[parent as usize], true));
                continue;
            }
            link.orphans += 1;
            if link.orphans <= limit {
                link.orphan_rows.push(row);
            }
        }
        links.push(link);
    }
    links
}
