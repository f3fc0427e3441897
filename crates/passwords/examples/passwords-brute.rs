//! Counts through every set of letters, and sorts the words afterwards.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let tokens: Vec<&str> = text.split_whitespace().collect();
    let (length, letters): (usize, _) = (tokens[0].parse().unwrap(), &tokens[2..]);
    let mut words = Vec::new();
    for mask in 0..1_u32 << letters.len() {
        let positions = (0..letters.len()).filter(|position| mask >> position & 1 == 1);
        let mut chosen: Vec<&str> = positions.map(|position| letters[position]).collect();
        chosen.sort();
        let word = chosen.concat();
        let vowels = word.matches(['a', 'e', 'i', 'o', 'u']).count();
        if word.len() == length && (1..=length - 2).contains(&vowels) {
            words.push(word);
        }
    }
    words.sort();
    for word in words {
        println!("{word}");
    }
}
