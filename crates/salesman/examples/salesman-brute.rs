//! Tries every order of the cities.

fn cheapest(costs: &[&[usize]], order: &[usize]) -> Option<usize> {
    let count = costs.len();
    if order.len() == count {
        let roads = (0..count).map(|at| costs[order[at]][order[(at + 1) % count]]);
        return roads.map(|cost| if cost == 0 { None } else { Some(cost) }).sum();
    }
    let unvisited = (0..count).filter(|city| !order.contains(city));
    unvisited.filter_map(|city| cheapest(costs, &[order, &[city]].concat())).min()
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let costs: Vec<&[usize]> = numbers[1..].chunks(numbers[0]).collect();
    println!("{}", cheapest(&costs, &[]).unwrap());
}
