use draw::Draw;

fn main() {
    draw::run(|draw| {
        let cases = draw.size(1..=draw.bound(3, 20));
        println!("{cases}");
        draw.list(cases, print_case);
    });
}

fn print_case(draw: &mut Draw) {
    let (width, height) = (draw.size(1..=draw.bound(6, 50)), draw.size(1..=draw.bound(6, 50)));
    let mut cells: Vec<_> = (0..width * height).map(|at| (at % width, at / width)).collect();
    draw.shuffle(&mut cells);
    let count = draw.int(1..=cells.len());
    println!("{width} {height} {count}");
    for (x, y) in &cells[..count] {
        println!("{x} {y}");
    }
}
