//! `matelane show`: forced mates, Black's side and the picture.

use super::output::MATE_IN_TWO;
use super::run;

fn show(arguments: &str) -> String {
    run(&format!("show {arguments}"), "").text(0).to_owned()
}

#[test]
fn a_forced_mate_comes_with_a_line_numbered_as_in_a_game() {
    assert!(
        show(&format!("--mate 3 {MATE_IN_TWO}"))
            .ends_with("mate in 2: Kc7 (c6c7)\nline: 1. Kc7 Ka7 2. Ra1#\n")
    );
    assert!(show("--mate 2 1r6/8/8/8/8/2k5/8/K7 b").ends_with("line: 1... Kc2 2. Ka2 Ra8#\n"));
    assert!(show("--mate 2 startpos").ends_with("mate in 2: none\n"));
}

#[test]
fn a_checkmate_is_named() {
    assert!(show("6rk/5Npp/8/8/8/8/8/K7 b").contains("status: checkmate\npattern: smothered\n"));
}

#[test]
fn a_flipped_board_has_black_at_the_bottom() {
    let shown = show("--flip startpos");
    assert!(shown.starts_with("  1 R N B K Q B N R\n"));
    assert!(shown.contains("  8 r n b k q b n r\n    h g f e d c b a\n"));
}

#[test]
fn the_picture_has_each_piece_and_an_arrow_for_each_mate() {
    let picture = show("--svg 6k1/5ppp/8/8/8/8/8/2RR2K1 w");
    assert!(picture.starts_with("<svg ") && picture.ends_with("</svg>\n") && !picture.contains("href"));
    assert_eq!([picture.matches("<g ").count(), picture.matches("class=\"arrow\"").count()], [7, 2]);
}

#[test]
fn a_flipped_picture_turns_its_pieces_and_arrows() {
    let [upright, flipped] = ["", "--flip"].map(|flip| show(&format!("--svg {flip} k7/8/1K6/8/8/8/8/7R w")));
    // The rook goes from h1 up the file, or down it.
    assert!(
        upright.contains("translate(358 358)")
            && upright.contains("matrix(0.0000 -1.0000 1.0000 0.0000 382 382)")
    );
    assert!(
        flipped.contains("translate(22 22)")
            && flipped.contains("matrix(0.0000 1.0000 -1.0000 0.0000 46 46)")
    );
}

#[test]
fn a_doubtful_right_asks_for_the_rules() {
    let position = "--mate 2 4k3/8/8/8/8/8/8/1RN1K3 w Q";
    run(&format!("show {position}"), "").fails(2, "help: pass --rules");
    assert!(show(&format!("--rules chess960 {position}")).ends_with("mate in 2: none\n"));
}
