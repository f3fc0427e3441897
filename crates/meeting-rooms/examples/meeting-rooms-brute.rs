//! Tries every subset of the meetings, and tests every pair in it.

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let meetings: Vec<&[u64]> = numbers[1..].chunks(2).collect();
    let get_along = |a: usize, b: usize| {
        a == b || meetings[a][1] <= meetings[b][0] || meetings[b][1] <= meetings[a][0]
    };
    let mut most: usize = 0;
    for subset in 0..1_u32 << meetings.len() {
        let chosen: Vec<usize> = (0..meetings.len()).filter(|i| subset >> i & 1 == 1).collect();
        if chosen.iter().all(|&a| chosen.iter().all(|&b| get_along(a, b))) {
            most = most.max(chosen.len());
        }
    }
    println!("{most}");
}
