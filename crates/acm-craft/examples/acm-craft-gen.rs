fn main() {
    draw::run(|draw| {
        let cases: usize = draw.size(1..=3);
        println!("{cases}");
        draw.list(cases, |draw| {
            let (count, rules): (usize, usize) = (draw.size(2..=8), draw.size(1..=14));
            let durations: Vec<u32> = draw.list(count, |draw| draw.int(0..=100_000));
            // Rules point forwards in a hidden order, so they have no cycle.
            let mut order: Vec<usize> = (1..=count).collect();
            draw.shuffle(&mut order);
            println!("{count} {rules}\n{}", draw::joined(durations));
            draw.list(rules, |draw| {
                let after: usize = draw.int(1..=count - 1);
                println!("{} {}", order[draw.int(0..=after - 1)], order[after]);
            });
            println!("{}", draw.choice(&order));
        });
    });
}
