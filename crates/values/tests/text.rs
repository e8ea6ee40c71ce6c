use tabsight_column::{TextBuilder, TextColumn};
use tabsight_values::{ClassifyRequest, Scheme, TextEntries, UnitRequest, classify_text, find_variants, without_unit};

fn column<'a>(cells: impl IntoIterator<Item = Option<&'a str>>) -> TextColumn {
    let mut builder = TextBuilder::default();
    cells.into_iter().for_each(|cell| builder.push(cell.map(str::as_bytes)));
    TextColumn { chunks: vec![builder.finish()], masked: Vec::new() }
}

fn entries<'a>(cells: impl IntoIterator<Item = &'a str>, weights: Vec<u32>) -> TextEntries {
    TextEntries { column: column(cells.into_iter().map(Some)), rows: None, weights }
}

fn label(scheme: Scheme, cell: &str) -> Option<String> {
    let request = ClassifyRequest { entries: entries([cell], Vec::new()), scheme, limit: 1 };
    classify_text(request).pop().map(|class| class.label)
}

fn variants<'a>(labels: &[(&'a str, u32)]) -> Vec<(&'a str, &'a str)> {
    let weights = labels.iter().map(|label| label.1).collect();
    let found = find_variants(entries(labels.iter().map(|label| label.0), weights));
    found.variants.iter().zip(&found.usual).map(|(&a, &b)| (labels[a as usize].0, labels[b as usize].0)).collect()
}

#[test]
fn placeholders_are_told_from_names_and_answers() {
    for word in ["?", "???", "", " ", "\u{a0}", "\t ", "Unknown", " N/A ", "#N/A", "null", "--", "\\N"] {
        assert_eq!(label(Scheme::Placeholder, word).as_deref(), Some(word));
    }
    for word in ["Null", "Nan", "None", "other", "-5", "why?", "unknown pleasures"] {
        assert_eq!(label(Scheme::Placeholder, word), None, "{word}");
    }
}

#[test]
fn one_way_of_writing_has_one_format() {
    for (cell, format) in [
        ("2024-01-05", "YYYY-9-9"),
        ("05-01-2024", "9-9-YYYY"),
        ("5.1.2024", "9.9.YYYY"),
        ("Jan 5, 2024", "a 9, YYYY"),
        ("555-867-2024", "9-9-9"),
        ("-1,234.5", "9"),
        ("2024", "9"),
        ("-$5.00", "$9"),
        ("12.5 kg", "9 a"),
        ("ORD-17", "a-9"),
        ("AB12", "x"),
    ] {
        assert_eq!(label(Scheme::Format, cell).as_deref(), Some(format), "{cell}");
    }
    assert_eq!(label(Scheme::Format, "we met at 9 in the old town"), None);
}

#[test]
fn personal_data_is_found_alone_or_in_prose() {
    for (cell, kind) in [
        ("ana.b+x@example.co.uk", "email"),
        ("write to <ana@example.org>, please", "email"),
        ("mailto:ana@example.org", "email"),
        ("/signup?user=ana@example.org&step=2", "email"),
        ("'ana@example.org'", "email"),
        ("ana@example.org|bo@example.org", "email"),
        ("\u{a0}ana@example.org\u{a0}", "email"),
        ("192.0.2.17:8080", "ip-address"),
        ("client=192.0.2.17", "ip-address"),
        ("+49 (30) 555-0100", "phone"),
        ("call (212) 555-0147.", "phone"),
        ("1-212-555-0147x12", "phone"),
        ("020 7946 0958", "phone"),
        ("4111 1111 1111 1111", "card"),
        ("378282246310005", "card"),
        ("4111 1111 1111 1112", "failed-card"),
        ("GB82 WEST 1234 5698 7654 32", "iban"),
        ("paid from DE89370400440532013000 today", "iban"),
        ("078-05-1120", "social-security"),
        ("192.0.2.17", "ip-address"),
        ("2001:db8::1", "ip-address"),
    ] {
        assert_eq!(label(Scheme::Personal, cell).as_deref(), Some(kind), "{cell}");
    }
}

#[test]
fn lookalikes_are_not_personal() {
    for cell in [
        "logo@2x.png",
        "3 @ 4.50",
        "@example.org",
        "ana@example",
        "GB82 WEST 1234 5698 7654 33",
        "1.12.3.4",
        "300.1.1.1",
        "2024-01-05 10:30:00",
        "01-02-2024 10:30",
        "+12345678.90",
        "+48.85661 +2.35222",
        "+40.71278 -74.00597",
        "git@example.org:team/tool.git",
        "https://example.org/@ana.b",
        "REF4111111111111111",
    ] {
        assert_eq!(label(Scheme::Personal, cell), None, "{cell}");
    }
}

#[test]
fn classes_hold_what_each_cell_gives_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    let letters: Vec<char> = "0123456789-+.,@: ()?aZé€".chars().collect();
    for scheme in [Scheme::Placeholder, Scheme::Format, Scheme::Personal].repeat(200) {
        let mut cell = |_| (0..random.usize(..20)).map(|_| letters[random.usize(..letters.len())]).collect();
        let cells: Vec<String> = (0..30).map(&mut cell).collect();
        let weights: Vec<u32> = (0..30).map(|_| random.u32(1..9)).collect();
        let labels: Vec<_> = cells.iter().map(|cell| label(scheme, cell)).collect();
        let entries = entries(cells.iter().map(String::as_str), weights.clone());
        let classes = classify_text(ClassifyRequest { entries, scheme, limit: 30 });
        assert_eq!(classes.iter().map(|class| class.entries.len()).sum::<usize>(), labels.iter().flatten().count());
        for class in classes {
            let entries: Vec<u32> = (0..30).filter(|&at| labels[at as usize].as_ref() == Some(&class.label)).collect();
            assert_eq!(class.count, entries.iter().map(|&at| weights[at as usize]).sum());
            assert_eq!(class.entries, entries);
        }
    }
}

#[test]
fn entries_that_are_given_by_row_count_in_that_order() {
    let column = column([Some("?"), None, Some("clerk"), Some("n/a"), Some("?")]);
    let entries = TextEntries { column, rows: Some(vec![3, 2, 0]), weights: vec![1, 1, 2] };
    let classes = classify_text(ClassifyRequest { entries, scheme: Scheme::Placeholder, limit: 5 });
    let found: Vec<_> = classes.iter().map(|class| (class.label.as_str(), class.count, &class.entries[..])).collect();
    assert_eq!(found, [("n/a", 1, &[0][..]), ("?", 2, &[2][..])]);
}

#[test]
fn case_spacing_and_typos_point_at_the_commonest_spelling() {
    let labels = [("new york", 3), ("New York", 90), ("New  York ", 1), ("ÉVORA", 2), ("Évora", 9)];
    assert_eq!(variants(&labels), [("new york", "New York"), ("New  York ", "New York"), ("ÉVORA", "Évora")]);
    let labels = [("Chicago", 80), ("Chicgao", 1), ("Chicag", 2), ("Boston", 50), ("Bostton", 1)];
    assert_eq!(variants(&labels), [("Chicgao", "Chicago"), ("Chicag", "Chicago"), ("Bostton", "Boston")]);
}

#[test]
fn labels_that_merely_look_alike_stay_apart() {
    for (usual, rare) in [
        ("Iran", "Iraq"),
        ("Zambia", "Gambia"),
        ("Ireland", "Iceland"),
        ("Grade A", "Grade B"),
        ("Store12", "Store13"),
        ("1.5", "15"),
        ("A", "A-"),
    ] {
        assert_eq!(variants(&[(usual, 500), (rare, 5)]), []);
    }
}

#[test]
fn a_unit_is_taken_off_either_end_of_an_amount() {
    let cells = ["€5", "-€ 1,200.50", "(€3.50)", "€(1)", "(100)", "7,5\u{a0}€", "1€50", "€", "8"];
    let chunk = column(cells.map(Some).into_iter().chain([None])).chunks.remove(0);
    let bare = without_unit(UnitRequest { chunk, unit: "€".into() });
    let expected = ["5", "-1,200.50", "-3.50", "-1", "(100)", "7,5", "1€50", "€", "8"];
    assert_eq!(bare, column(expected.map(Some).into_iter().chain([None])).chunks[0]);
}
