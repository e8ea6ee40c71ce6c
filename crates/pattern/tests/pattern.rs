use tabsight_column::{TextBuilder, TextColumn};
use tabsight_pattern::{PatternRequest, count_mismatches};

fn mismatches(pattern: &str, cells: &[Option<&str>]) -> Result<Vec<u32>, String> {
    let mut text = TextBuilder::default();
    cells.iter().for_each(|cell| text.push(cell.map(str::as_bytes)));
    let column = TextColumn { chunks: vec![text.finish()], masked: Vec::new() };
    let outcome = count_mismatches(PatternRequest { column, pattern: pattern.into(), limit: 9 });
    outcome.map(|found| found.rows).map_err(|failure| failure.message)
}

#[test]
fn the_whole_cell_must_match_by_any_alternative() {
    let cells = [Some("a"), Some("ab"), Some("abc"), None, Some(""), Some("xa")];
    assert_eq!(mismatches("a|ab", &cells), Ok(vec![2, 4, 5]));
    assert_eq!(mismatches(r"^\p{Lu}\w+?$", &[Some("Ålesund"), Some("ålesund")]), Ok(vec![1]));
    assert_eq!(mismatches("a*", &[Some(""), Some("aab"), Some("aa")]), Ok(vec![1]));
}

#[test]
fn a_pattern_that_would_backtrack_for_ever_is_simply_tested() {
    assert_eq!(mismatches("(a+)+b", &[Some(&"a".repeat(100_000))]), Ok(vec![0]));
}

#[test]
fn a_broken_or_huge_pattern_is_refused_with_its_cause() {
    assert_eq!(mismatches("(a", &[]), Err("unclosed group".into()));
    assert!(mismatches("((a{1000}){1000}){1000}", &[]).unwrap_err().contains("exceeded limit"));
}

#[test]
fn a_pattern_with_too_many_states_for_the_column_is_refused() {
    let digits: String = (0..100_000u64).map(|n| format!("{:b}", n.wrapping_mul(0x9e37_79b9_7f4a_7c15))).collect();
    assert!(mismatches("[01]*1[01]{40}", &[Some(&digits)]).unwrap_err().contains("too complex"));
}
