fn main() {
    draw::run(|draw| println!("{}", draw.size(0..=30)));
}
