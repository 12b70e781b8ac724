//! `chomp play`, on piped input.

use crate::support::*;

fn play(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    run_with(chomp(&format!("play {arguments}")), input).answer()
}

/// Asserts that the transcript has these passages, in this order.
#[track_caller]
pub fn assert_tells(transcript: &str, passages: &[&str]) {
    passages.iter().fold(transcript, |rest, passage| match rest.split_once(passage) {
        Some((_, after)) => after,
        None => panic!("`{passage}` is missing from:\n{transcript}"),
    });
}

#[test]
fn either_side_can_go_first_and_win() {
    let won = play("2x2", "2,2\n1 2\n");
    assert_tells(&won, &["2 # *", "I bite (2,1).", "I bite (1,1).", "You win!"]);
    let lost = play("2x2 --first computer", "(1, 2)\r\n1,1");
    assert_tells(&lost, &["I bite (2,2).", "I bite (2,1).", "You ate the poison. I win."]);
    assert_tells(&play("1x1 --first computer", ""), &["You win!"]);
}

#[test]
fn replies_are_the_known_winning_bites() {
    assert_tells(&play("12x12 --first computer", "2,1\n"), &["I bite (2,2).", "I bite (1,2)."]);
    assert_tells(&play("7x4 --first computer", ""), &["I bite (4,3)."]);
    assert_tells(&play("8x10", "hint\n"), &["Hint: bite (4,9) or (5,6).", " W"]);
    assert_tells(&play("2,1", "HINT\n"), &["no bite wins"]);
    assert_tells(&play("3x3x3", "hint\n2,2\n"), &["Hint: bite (2,2,2).", "W", "such as 1,2,3"]);
}

#[test]
fn undo_takes_back_a_bite_and_its_reply() {
    let transcript = play("3x3 --first computer", "undo\n1,3\nundo\nundo\n1,3\nquit\n1,1\n");
    let (none, reply) = ("no bite to undo", "I bite (3,1).");
    assert_tells(&transcript, &[none, reply, "Took back your bite (1,3)", none, reply]);
    assert!(transcript.ends_with("Your bite: quit\nGoodbye.\n"));
}

#[test]
fn mistyped_bites_are_asked_for_again_until_the_input_ends() {
    let long = format!("1,1{}x\n", " ".repeat(5000));
    let input = [b"banana\n\n0,1\n9,9\n-1,1\n\xff\xfe\n", long.as_bytes(), b"2,2\n3,3\n"].concat();
    let transcript = play("3x3", input);
    assert_eq!(transcript.matches("Try again").count(), 7, "{transcript}");
    assert_tells(&transcript, &["(9,9): there is no such square", "(3,3): that square was eaten"]);
    assert!(transcript.ends_with("Your bite: \nGoodbye.\n"));
}

#[test]
fn the_divisor_game_names_its_bites_as_divisors() {
    let transcript = play("--divisors 12", "5\n0\nhint\n6\n12\n2\n1\n");
    let refused = "not a divisor of 12";
    assert_tells(
        &transcript,
        &["3  6  12", refused, refused, "bite 12.", "[12]", "I bite 4.", "already eaten", "I win."],
    );
    assert_tells(&play("--divisors 1", "1\n"), &["I win."]);
    let far = play(&format!("--divisors {} --first computer", 6u64.pow(11)), "2\n");
    assert_tells(&far, &["I bite 6.", "I bite 3."]);
    let prime = "18446744073709551557";
    assert_tells(&play(&format!("--divisors {prime}"), format!("{prime}\n")), &["You win!"]);
}

#[test]
fn impossible_games_are_refused() {
    assert_refused("play 0x5", "empty");
    assert_refused("play --from -", "does not apply");
    assert_refused("play 7 9", "ambiguous");
    assert_refused("play --divisors 0", "from 1");
    assert_refused("play 24x24", "too large");
    assert_refused("play 9x9x9", "positions");
}

#[test]
fn sides_of_one_drop_out() {
    assert_eq!(play("1x14x14x1", "quit\n"), play("14x14", "quit\n"));
    assert_eq!(play("2x1x2x3", "hint\n"), play("2x2x3", "hint\n"));
}

#[test]
fn a_bite_may_have_a_coordinate_for_a_side_of_one() {
    for (board, bite, same) in [
        ("3x1x3", "2,1,2", "2,2"),
        ("2x1x3x2", "(2,1,2,2)", "2,2,2"),
        ("5x1x1", "2,1,1", "1,2"),
        ("1x5x1x1", "2", "1,2"),
        ("1x1x1", "1,1,1", "1,1"),
    ] {
        let after =
            |bite| play(board, format!("{bite}\n")).replace(&format!("Your bite: {bite}"), "");
        let played = after(bite);
        assert_eq!(played, after(same));
        assert!(!played.contains("Try again"), "{played}");
    }
    assert_tells(&play("3x1x3", "2,2,2\n"), &["not a bite"]);
}
