fn main() {
    draw::run(|draw| println!("{}", draw.size(1..=draw.bound(9, 14))));
}
