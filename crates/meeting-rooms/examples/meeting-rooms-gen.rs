fn main() {
    draw::run(|draw| {
        let count: usize = draw.size(1..=draw.bound(10, 100_000));
        println!("{count}");
        draw.list(count, |draw| {
            let (a, b): (i32, i32) = (draw.int(0..=i32::MAX), draw.int(0..=i32::MAX));
            println!("{} {}", a.min(b), a.max(b));
        });
    });
}
