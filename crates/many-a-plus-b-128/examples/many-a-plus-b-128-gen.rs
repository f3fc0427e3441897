const LIMIT: i128 = 10_i128.pow(37);

fn main() {
    draw::run(|draw| {
        let pairs: usize = draw.size(1..=100);
        println!("{pairs}");
        draw.list(pairs, |draw| {
            println!("{} {}", draw.int(-LIMIT..=LIMIT), draw.int(-LIMIT..=LIMIT))
        });
    });
}
