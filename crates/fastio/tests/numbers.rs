//! Reading numbers, against std's parsing.

mod common;

use common::*;
use fastio::Readable;
use std::fmt::Debug;
use std::str::FromStr;

fn tokens() -> Vec<String> {
    let mut random = Random(1);
    let magnitudes = boundaries().into_iter().chain((0..300).map(|_| random.any_size()));
    let mut tokens: Vec<String> = Vec::new();
    for magnitude in magnitudes {
        tokens
            .extend(["", "-", "+", "000", "-0000000000"].map(|lead| format!("{lead}{magnitude}")));
        tokens.push(format!("{magnitude}0"));
    }
    for _ in 0..2000 {
        let mut letters: Vec<char> = tokens[random.below(tokens.len())].chars().collect();
        let at = random.below(letters.len());
        letters[at] = ['/', ':', '-', '+', '.', 'e', '_', 'p', '\x10', '°', '٣'][random.below(11)];
        tokens.push(letters.into_iter().collect());
    }
    tokens.extend((1..70).flat_map(|n| ["9".repeat(n), "0".repeat(n) + "7", "-".repeat(n)]));
    tokens.extend((b'!'..=b'~').map(|byte| char::from(byte).to_string()));
    tokens.push("340282366920938463463374607431768211456".into());
    tokens
}

/// Each token is read on the fast paths, before each kind of blank, and again at the end of the
/// input on the careful one.
fn agrees_with_std<T: Readable + FromStr + PartialEq + Debug>(
    tokens: &[String],
    valid: fn(&T) -> bool,
) {
    let mut streams = [" ", "\n", "\r\n", " \n"].map(|blank| reader(tokens.join(blank) + blank));
    for token in tokens {
        let expected: Option<T> = token.parse().ok().filter(valid);
        for stream in &mut streams {
            assert_eq!(attempt(|| stream.read::<T>()).ok(), expected, "{token}");
        }
        assert_eq!(attempt(|| reader(token).read::<T>()).ok(), expected, "{token}");
    }
}

macro_rules! integer_tests {
    ($($int:ident)*) => {$(
        #[test]
        fn $int() {
            agrees_with_std::<$int>(&tokens(), |_| true);
            let text = format!("{} {}\r\n7 {}", $int::MIN, $int::MAX, $int::MAX - 1);
            for text in [format!("{text}{PADDING}"), text] {
                for mut input in every_split(text.as_bytes()) {
                    assert_eq!(input.read_vec::<$int>(4), [$int::MIN, $int::MAX, 7, $int::MAX - 1]);
                    assert!(!input.has_token());
                }
            }
        }
    )*};
}
integer_tests!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[test]
fn floats_are_those_of_std_that_are_finite() {
    let mut random = Random(2);
    let mut tokens = tokens();
    for _ in 0..1000 {
        let value = f64::from_bits(random.bits());
        tokens.extend([format!("{value}"), format!("{value:e}"), format!("{:.6}", value.sin())]);
    }
    for digits in 0..3000 {
        let text = (random.bits() >> (digits % 64)).to_string();
        let (whole, fraction) = text.split_at(random.below(text.len() + 1));
        tokens.push(format!("{}{whole}.{fraction}", ["", "-", "+", "1."][random.below(4)]));
    }
    tokens.extend(["-.", "NaN", "inf", "1e999", ".5", "5.", ".", "1,5", "-0.0"].map(String::from));
    agrees_with_std::<f64>(&tokens, |value| value.is_finite());
    agrees_with_std::<f32>(&tokens, |value| value.is_finite());
}

#[test]
fn a_token_can_cross_the_end_of_the_buffer_anywhere() {
    let token = i128::MIN + 1;
    for before_end in 0..=120 {
        let filler = " ".repeat((1 << 16) - before_end);
        let mut input = reader(format!("{filler}{token}\u{a0}{token} 5{PADDING}"));
        assert_eq!(input.read::<(i128, i128, u8)>(), (token, token, 5));
    }
}

#[test]
fn a_long_mixed_stream_is_read_in_step_with_its_line_numbers() {
    let mut random = Random(3);
    let values: Vec<i128> =
        (0..30_000).map(|_| random.any_size() as i128 >> (random.below(2) * 125)).collect();
    let blanks = [" ", " ", " ", "\n", "\n", "\r\n", "\r ", "\t", "  \n\n", "\u{a0}"];
    let text: String = values.iter().map(|v| format!("{v}{}", blanks[random.below(10)])).collect();
    let line = text.replace("\r\n", "\n").matches(['\r', '\n']).count() + 1;
    let text = text + "x";
    for size in [7, 100, 4096, 1 << 16] {
        let mut input = in_pieces(text.as_bytes().chunks(size));
        for (index, &value) in values.iter().enumerate() {
            match index % 11 {
                0 => assert_eq!(input.read::<String>(), value.to_string()),
                1 => assert_eq!(input.read_bytes(), value.to_string().as_bytes()),
                2 => assert_eq!(input.read_str(), value.to_string()),
                3 => assert_eq!(input.try_read(), Some(value)),
                4 => assert_eq!(input.read_parsed::<i128>(), value),
                5 => assert_eq!(input.read::<f64>(), value as f64),
                _ => assert_eq!(input.read::<i128>(), value),
            }
        }
        let error = attempt(|| input.read::<u8>()).unwrap_err();
        assert_eq!(error, format!("input line {line}: expected an integer, found \"x\""));
    }
}

#[test]
fn a_range_holds_at_both_ends_on_both_paths() {
    for padding in ["", PADDING] {
        let read = |n: i32| attempt(|| reader(format!("{n}{padding}")).read_in(-3..=12)).ok();
        assert_eq!([-4, -3, 12, 13].map(read), [None, Some(-3), Some(12), None]);
        let index = |n: i32| attempt(|| reader(format!("{n}{padding}")).read_index(7)).ok();
        assert_eq!([-1, 0, 1, 7, 8].map(index), [None, None, Some(0), Some(6), None]);
    }
}

#[test]
fn many_values_come_in_the_order_of_the_input() {
    for mut input in every_split(b"1 2\n3 4 5 6 7 8\r\n9 10 11 12 13 \n") {
        assert_eq!(input.read::<[u8; 0]>(), []);
        assert_eq!(input.read::<[(u8, i64); 2]>(), [(1, 2), (3, 4)]);
        assert_eq!(input.read_matrix::<u32>(2, 3), [[5, 6, 7], [8, 9, 10]]);
        assert_eq!(input.try_read(), Some((11, 12)));
        let half = attempt(|| input.try_read::<(u8, u8)>()).unwrap_err();
        assert_eq!(half, "input line 3: expected an integer, found the end of the input");
        assert_eq!(input.try_read::<(u8, u8)>(), None);
    }
}
