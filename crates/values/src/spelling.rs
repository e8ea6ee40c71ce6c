//! Labels that are one label written in several ways.

use tabsight_column::{FastMap, hash_bytes};

use crate::TextEntries;

/// Among more labels than this, real ones lie a letter apart: Marion and Marian.
const MOST_LABELS_FOR_TYPOS: usize = 300;
/// A typo is at most a tenth as common as the label that it misspells.
const TYPO_RARITY: u32 = 10;
/// In shorter words one letter makes another word: Iran and Iraq.
const SHORTEST_WORD: usize = 5;
/// A wrong letter is the weakest sign (Iceland and Ireland), so it takes a longer word or a very rare label.
const SHORTEST_WORD_WITH_WRONG_LETTER: usize = 8;
const MOST_ROWS_WITH_WRONG_LETTER: u32 = 2;

/// Parallel lists: each entry that is a variant, ascending, and the commoner entry of which it is one.
#[derive(Debug, Default, PartialEq)]
pub struct Variants {
    pub variants: Vec<u32>,
    pub usual: Vec<u32>,
    /// How many of the variants differ by more than case, spacing and punctuation.
    pub typos: u32,
    /// False where the labels are too many for that.
    pub sought_typos: bool,
}

/// Lower case, without the spaces and marks that change no meaning. Those between digits do: 1.5 is not 15.
#[inline(never)]
fn fold(text: &str, folded: &mut String) {
    folded.clear();
    let mut letters = text.chars().peekable();
    let mut previous = ' ';
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied().unwrap_or(' ');
        let is_letter = |letter: char| letter.is_ascii_alphabetic() || !letter.is_ascii();
        let is_idle = match letter {
            '.' => is_letter(previous) && !next.is_ascii_digit(),
            '-' | '_' => is_letter(previous) && is_letter(next),
            _ => letter.is_whitespace() && !(previous.is_ascii_digit() && next.is_ascii_digit()),
        };
        match letter {
            _ if is_idle => {}
            '\0'..='\x7f' => folded.push(letter.to_ascii_lowercase()),
            _ => folded.extend(letter.to_lowercase()),
        }
        previous = letter;
    }
}

/// Whether `rare` is `usual` with one letter dropped, added, swapped with the next or wrong, inside a long word.
fn is_typo(rare: &[char], usual: &[char], rare_rows: u32) -> bool {
    if rare.len().abs_diff(usual.len()) > 1 {
        return false;
    }
    let start = rare.iter().zip(usual).take_while(|(a, b)| a == b).count();
    let end = rare[start..].iter().rev().zip(usual[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (wrong, right) = (&rare[start..rare.len() - end], &usual[start..usual.len() - end]);
    let is_letter = |letter: &&char| letter.is_ascii_lowercase() || ('ß'..='ԯ').contains(letter);
    let before = usual[..start].iter().rev().take_while(is_letter).count();
    let word = before + usual[start..].iter().take_while(is_letter).count();
    let shortest = match (wrong, right) {
        ([a, b], [c, d]) if a == d && b == c => SHORTEST_WORD - 1,
        ([], [_]) | ([_], []) => SHORTEST_WORD,
        ([_], [_]) if rare_rows <= MOST_ROWS_WITH_WRONG_LETTER => SHORTEST_WORD,
        ([_], [_]) => SHORTEST_WORD_WITH_WRONG_LETTER,
        _ => return false,
    };
    // People seldom mistype a first letter, and Zambia is not Gambia.
    before > 0 && word >= shortest && wrong.iter().chain(right).all(|letter| is_letter(&letter))
}

/// Points each misspelt leader at the one that it misspells. `rows` has the rows of each leader's whole group.
#[inline(never)]
fn link_typos(cells: &[&str], rows: &[u32], leaders: &mut [usize]) {
    let labels: Vec<(usize, Vec<char>)> = (0..cells.len())
        .filter(|&entry| leaders[entry] == entry)
        .map(|entry| (entry, cells[entry].trim().chars().flat_map(char::to_lowercase).collect()))
        .collect();
    let (mut links, mut real_pairs) = (Vec::new(), 0);
    for (rare, rare_letters) in &labels {
        let near = labels.iter().filter(|(usual, letters)| {
            rows[*usual] >= rows[*rare].max(TYPO_RARITY) && is_typo(rare_letters, letters, rows[*rare])
        });
        match near.map(|label| label.0).max_by_key(|&usual| rows[usual]) {
            Some(usual) if rows[usual] / TYPO_RARITY >= rows[*rare] => links.push((*rare, usual)),
            Some(_) => real_pairs += 1,
            None => {}
        }
    }
    // Where common labels lie a letter apart, rare ones may too.
    if real_pairs < links.len().max(2) {
        for (rare, usual) in links {
            leaders[rare] = usual;
        }
    }
}

/// Takes distinct values, none of them missing.
pub fn find_variants(entries: TextEntries) -> Variants {
    let weights = &entries.weights;
    let mut cells = Vec::with_capacity(weights.len());
    entries.for_each(&mut |_, cell| cells.push(str::from_utf8(cell).unwrap_or_default()));
    let mut folded = String::new();
    let mut commonest: FastMap<u64, u32> = FastMap::default();
    let mut keys = Vec::with_capacity(cells.len());
    for (entry, cell) in cells.iter().enumerate() {
        fold(cell, &mut folded);
        let key = hash_bytes(folded.as_bytes());
        let leader = commonest.entry(key).or_insert(entry as u32);
        if weights[entry] > weights[*leader as usize] {
            *leader = entry as u32;
        }
        keys.push(key);
    }
    let groups: Vec<usize> = keys.iter().map(|key| commonest[key] as usize).collect();
    let mut rows = vec![0; cells.len()];
    groups.iter().zip(weights).for_each(|(&leader, weight)| rows[leader] += weight);
    let mut leaders = groups.clone();
    let mut found = Variants { sought_typos: commonest.len() <= MOST_LABELS_FOR_TYPOS, ..Variants::default() };
    if found.sought_typos {
        link_typos(&cells, &rows, &mut leaders);
    }
    for (entry, &group) in groups.iter().enumerate() {
        let mut usual = group;
        while leaders[usual] != usual {
            usual = leaders[usual];
        }
        if usual != entry {
            found.variants.push(entry as u32);
            found.usual.push(usual as u32);
            found.typos += u32::from(usual != group);
        }
    }
    found
}
