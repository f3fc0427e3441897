const MAX_COST: u32 = 1_000_000;

fn main() {
    draw::run(|draw| {
        let cities = draw.size(2..=draw.bound(7, 16));
        let mut costs = draw.list(cities, |draw| {
            draw.list(cities, |draw| draw.choice(&[0, 1, 1]) * draw.int(1..=MAX_COST))
        });
        // One tour is sure to exist.
        let mut tour: Vec<usize> = (0..cities).collect();
        draw.shuffle(&mut tour);
        for (index, &city) in tour.iter().enumerate() {
            costs[city][tour[(index + 1) % cities]] = draw.int(1..=MAX_COST);
            costs[city][city] = 0;
        }
        println!("{cities}");
        for row in costs {
            println!("{}", draw::joined(row));
        }
    });
}
