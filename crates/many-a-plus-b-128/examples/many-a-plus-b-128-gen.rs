const LIMIT: i128 = 10_i128.pow(37);

fn main() {
    draw::run(|draw| {
        let pairs = draw.size(1..=draw.bound(100, 500_000));
        let lines = draw.list(pairs, |draw| {
            format!("{} {}", draw.int(-LIMIT..=LIMIT), draw.int(-LIMIT..=LIMIT))
        });
        println!("{pairs}\n{}", lines.join("\n"));
    });
}
