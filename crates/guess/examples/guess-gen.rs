//! The interactor's input: the secret. It judges by itself, so there is no brute force.

fn main() {
    draw::run(|draw| println!("{}", draw.int(1..=1000)));
}
