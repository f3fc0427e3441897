//! Works back from the goal with no queue: either walk all the way, or end with a doubling and at
//! most one step.

fn shortest_path(start: usize, goal: usize) -> Vec<usize> {
    if goal <= start {
        return (goal..=start).rev().collect();
    }
    let mut paths: Vec<Vec<usize>> = vec![(start..=goal).collect()];
    for half in [goal / 2, goal.div_ceil(2)].into_iter().filter(|&half| half < goal) {
        let mut path = shortest_path(start, half);
        path.push(2 * half);
        if 2 * half != goal {
            path.push(goal);
        }
        paths.push(path);
    }
    paths.into_iter().min_by_key(Vec::len).unwrap()
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let path: Vec<String> =
        shortest_path(numbers[0], numbers[1]).iter().map(usize::to_string).collect();
    println!("{}\n{}", path.len() - 1, path.join(" "));
}
