fn main() {
    draw::run(|draw| {
        let rolls: Vec<u32> = draw.list(10, |draw| draw.int(1..=5));
        println!("{}", draw::joined(rolls));
    });
}
