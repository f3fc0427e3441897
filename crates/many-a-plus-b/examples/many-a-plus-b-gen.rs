const LIMIT: u64 = 10_u64.pow(18);

fn main() {
    draw::run(|draw| {
        let pairs: usize = draw.size(1..=100);
        println!("{pairs}");
        draw.list(pairs, |draw| println!("{} {}", draw.int(0..=LIMIT), draw.int(0..=LIMIT)));
    });
}
