fn main() {
    draw::run(|draw| {
        let count: usize = draw.size(1..=draw.bound(12, 20));
        let values: Vec<i32> = draw.list(count, |draw| draw.int(-100_000..=100_000));
        let target: i32 = draw.int(-1_000_000..=1_000_000);
        println!("{count} {target}\n{}", draw::joined(values));
    });
}
