fn main() {
    draw::run(|draw| {
        let last = draw.bound(200, 100_000);
        println!("{} {}", draw.int(0..=last), draw.int(0..=last));
    });
}
