use fastio::Writer;

fn main() {
    // At full size there are millions of lines, and `println!` makes a system call for each.
    let mut out = Writer::new(std::io::stdout());
    draw::run(|draw| {
        // The statement puts no bound on the number of cases.
        let cases = draw.size(1..=draw.bound(3, 20));
        out.line(cases);
        draw.list(cases, |draw| {
            let count = draw.size(2..=draw.bound(8, 1000));
            let rules = draw.size(1..=draw.bound(14, 100_000));
            let durations: Vec<u32> = draw.list(count, |draw| draw.int(0..=100_000));
            // Rules point forwards in a hidden order, so they have no cycle.
            let mut order: Vec<usize> = (1..=count).collect();
            draw.shuffle(&mut order);
            out.line((count, rules));
            out.line(durations);
            draw.list(rules, |draw| {
                let after = draw.int(1..=count - 1);
                out.line((order[draw.int(0..=after - 1)], order[after]));
            });
            out.line(draw.choice(&order));
        });
    });
}
