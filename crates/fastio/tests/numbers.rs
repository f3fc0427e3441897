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
    tokens.push("340282366920938463463374607431768211456".into());
    tokens
}

/// Each token is read on the fast path, and again at the end of the input on the careful one.
fn agrees_with_std<T: Readable + FromStr + PartialEq + Debug>(
    tokens: &[String],
    valid: fn(&T) -> bool,
) {
    let mut padded = reader(tokens.join("\n") + PADDING);
    for token in tokens {
        let expected: Option<T> = token.parse().ok().filter(valid);
        assert_eq!(attempt(|| padded.read::<T>()).ok(), expected, "{token}");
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
    let values: Vec<i128> = (0..30_000).map(|_| random.any_size() as i128).collect();
    let blanks = [" ", " ", " ", "\n", "\n", "\r\n", "\r ", "\t", "  \n\n", "\u{a0}"];
    let text: String = values.iter().map(|v| format!("{v}{}", blanks[random.below(10)])).collect();
    let line = text.replace("\r\n", "\n").matches(['\r', '\n']).count() + 1;
    let text = text + "x";
    for size in [7, 100, 4096, 1 << 16] {
        let mut input = in_pieces(text.as_bytes().chunks(size));
        for (index, &value) in values.iter().enumerate() {
            match index % 7 {
                0 => assert_eq!(input.read::<String>(), value.to_string()),
                1 => assert_eq!(input.read_bytes(), value.to_string().as_bytes()),
                _ => assert_eq!(input.read::<i128>(), value),
            }
        }
        let error = attempt(|| input.read::<u8>()).unwrap_err();
        assert_eq!(
            error,
            format!("input line {line}: expected an integer in 0..=255, found \"x\"")
        );
    }
}

#[test]
fn a_range_holds_at_both_ends_on_both_paths() {
    for padding in ["", PADDING] {
        let read = |n: i32| attempt(|| reader(format!("{n}{padding}")).read_in(-3..=12)).ok();
        assert_eq!([-4, -3, 12, 13].map(read), [None, Some(-3), Some(12), None]);
    }
}
