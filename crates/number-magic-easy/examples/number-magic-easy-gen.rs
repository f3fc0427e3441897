fn main() {
    draw::run(|draw| {
        let answers: Vec<char> = draw.list(4, |draw| draw.choice(&['Y', 'N']));
        println!("{}", String::from_iter(answers));
    });
}
