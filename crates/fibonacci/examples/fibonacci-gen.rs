fn main() {
    draw::run(|draw| println!("{}", draw.size(0..=draw.bound(30, 44))));
}
