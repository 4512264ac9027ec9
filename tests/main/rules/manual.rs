//! The manual against the code.

use fightlab::rules::rulings::Rulings;

const PAGES: [&str; 3] = [
    include_str!("../../../docs/mud.md"),
    include_str!("../../../docs/dragon.md"),
    include_str!("../../../docs/melvor.md"),
];

#[test]
fn the_manual_lists_every_ruling_with_its_default() {
    let written = format!("{:?}", Rulings::default());
    for field in written.trim_start_matches("Rulings { ").trim_end_matches(" }").split(", ") {
        let (name, value) = field.split_once(": ").unwrap();
        // `Seconds(2.0)` is written 2.
        let value = value.rsplit('(').next().unwrap().trim_end_matches(".0)");
        let row = format!("| `{name}` | `{value}` |");
        assert!(PAGES.iter().any(|page| page.contains(&row)), "no page has {row}");
    }
}
