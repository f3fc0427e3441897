//! Writing, against std's formatting.

mod common;

use common::*;
use fastio::{Fixed, Writer};

macro_rules! integer_tests {
    ($($int:ident)*) => {$(
        #[test]
        fn $int() {
            let mut random = Random(4);
            let magnitudes = boundaries().into_iter().chain((0..20_000).map(|_| random.any_size()));
            let values: Vec<$int> =
                magnitudes.flat_map(|m| [m as $int, (m as $int).wrapping_neg()]).collect();
            let text = written(|out| values.iter().for_each(|value| out.line(value)));
            assert!(text == values.iter().map(|value| format!("{value}\n")).collect::<String>());
        }
    )*};
}
integer_tests!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[test]
fn every_group_of_digits_is_right() {
    let values = (0..10_000_u64).map(|n| n * 1_0001_0001_0001);
    let expected: Vec<String> = values.clone().map(|value| value.to_string()).collect();
    assert!(written(|out| out.line_joined(values, ", ")) == expected.join(", ") + "\n");
}

#[test]
fn fixed_floats_round_as_std_does() {
    let mut random = Random(5);
    let mut values = vec![0.0, -0.0, 1e-300, 0.999_999_999_9, 1e300, f64::NAN, f64::INFINITY];
    values.extend((-300..300).map(|sixty_fourths| f64::from(sixty_fourths) / 64.0));
    values.extend(boundaries().into_iter().flat_map(|n| [n as f64, -1.0 / n as f64]));
    values.extend((0..2000).map(|_| random.any_size() as f64 / random.any_size() as f64));
    for decimals in 0..=21 {
        let text = written(|out| values.iter().for_each(|&value| out.line(Fixed(value, decimals))));
        assert_eq!(text.lines().count(), values.len());
        for (line, value) in text.lines().zip(&values) {
            assert_eq!(line, format!("{value:.decimals$}"), "{value:e}");
        }
    }
}

#[test]
fn other_values_are_written_as_they_display() {
    let text = written(|out| {
        out.print('é');
        out.print("a");
        out.line(String::from("b"));
        out.line_joined([0.5, 2.0], " ");
        out.line_joined([true; 0], " ");
        out.line(format_args!("{:03}", 7));
        out.line((-1, "a", (0.5, 'b')));
        out.bytes(b"#.");
        writeln!(out, "{:?}", [true]);
    });
    assert_eq!(text, "éab\n0.5 2\n\n007\n-1 a 0.5 b\n#.[true]\n");
}

#[test]
fn a_value_can_meet_the_end_of_the_buffer_anywhere() {
    for length in (65_480..=65_540).chain([200_000]) {
        let filler = "x".repeat(length);
        let text = written(|out| {
            out.print(&filler);
            out.line((Fixed(-1.05, 3), i128::MIN));
        });
        assert!(text == format!("{filler}-1.050 {}\n", i128::MIN));
    }
}

#[test]
fn nothing_is_sent_until_a_flush() {
    let sink = Sink::default();
    let mut out = Writer::new(sink.clone());
    out.line(1);
    assert_eq!(*sink.0.borrow(), b"");
    out.flush();
    assert_eq!(*sink.0.borrow(), b"1\n");
}

#[test]
fn lists_are_written_as_a_statement_shows_them() {
    let text = written(|out| {
        let numbers = vec![1, -2, 3];
        out.line(&numbers);
        out.line(&numbers[1..]);
        out.line(["a", "b"]);
        out.line(vec!['h', 'é']);
        out.line(vec![vec![1, 2], vec![], vec![3]]);
        out.line([&['.', '#'], &['#', '.']]);
        out.line((2, [(1, 'x'), (2, 'y')], 3, 4, 5, 6));
        out.line(());
        out.line(Vec::<u8>::new());
        out.lines(numbers.iter().map(|n| (n, n * n)));
        out.lines(0..0);
        out.line_bytes(b"ab");
        out.grid(&[b"#.".to_vec(), b".#".to_vec()]);
        out.line(&7 as &dyn fastio::Writable);
    });
    let lists = "1 -2 3\n-2 3\na b\nhé\n1 2\n\n3\n.#\n#.\n2 1 x 2 y 3 4 5 6\n\n\n";
    assert_eq!(text, format!("{lists}1 1\n-2 4\n3 9\nab\n#.\n.#\n7\n"));
}

#[test]
fn text_of_every_length_arrives_as_it_is() {
    let letters: String = ('!'..='~').collect();
    let words = (0..5000).map(|n| &letters[n % 50..][..n % 41]);
    let expected: String = words.clone().map(|word| format!("{word}\n")).collect();
    assert!(written(|out| out.lines(words)) == expected);
}
