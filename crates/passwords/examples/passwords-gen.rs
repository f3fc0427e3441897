fn main() {
    draw::run(|draw| {
        let count = draw.size(3..=draw.bound(9, 15));
        let length = draw.int(3..=count);
        let mut letters: Vec<char> = ('a'..='z').collect();
        draw.shuffle(&mut letters);
        println!("{length} {count}\n{}", draw::joined(&letters[..count]));
    });
}
