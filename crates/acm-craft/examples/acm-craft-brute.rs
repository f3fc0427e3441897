//! Starts every building at time 0, and postpones any that breaks a rule until none does.

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (count, rules): (usize, usize) = (next(), next());
        let durations: Vec<usize> = (0..count).map(|_| next()).collect();
        let rules: Vec<(usize, usize)> = (0..rules).map(|_| (next() - 1, next() - 1)).collect();
        let mut starts: Vec<usize> = vec![0; count];
        while let Some(&(x, y)) = rules.iter().find(|&&(x, y)| starts[y] < starts[x] + durations[x])
        {
            starts[y] = starts[x] + durations[x];
        }
        let goal: usize = next() - 1;
        println!("{}", starts[goal] + durations[goal]);
    }
}
