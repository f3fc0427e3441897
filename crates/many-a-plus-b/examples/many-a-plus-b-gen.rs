const LIMIT: u64 = 10_u64.pow(18);

fn main() {
    draw::run(|draw| {
        let pairs = draw.size(1..=draw.bound(100, 1_000_000));
        let lines =
            draw.list(pairs, |draw| format!("{} {}", draw.int(0..=LIMIT), draw.int(0..=LIMIT)));
        println!("{pairs}\n{}", lines.join("\n"));
    });
}
