fn main() {
    draw::run(|draw| {
        let steps: usize = draw.size(1..=draw.bound(8, 14));
        let mut left: u32 = 100;
        let mut odds: Vec<u32> = draw.list(3, |draw| {
            let percent: u32 = draw.int(0..=left);
            left -= percent;
            percent
        });
        odds.push(left);
        draw.shuffle(&mut odds);
        println!("{steps} {}", draw::joined(odds));
    });
}
