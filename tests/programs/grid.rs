// Generic code, iterators that are inlined, and two closures of one function.
use std::hint::black_box;

struct Grid<T> {
    cells: Vec<T>,
}

impl<T: Copy + Into<f64>> Grid<T> {
    #[inline(always)]
    fn weigh(&self) -> f64 {
        self.cells.iter().map(|&cell| cell.into().sqrt()).sum()
    }
}

#[inline(never)]
fn apply(step: &dyn Fn(u64) -> u64) -> u64 {
    (0..5_000_000).fold(0, |sum, i| sum ^ step(black_box(i)))
}

fn main() {
    let grid = Grid { cells: (0..100_000u32).collect::<Vec<_>>() };
    for _ in 0..100 {
        black_box(black_box(&grid).weigh());
    }
    black_box(apply(black_box(&|x| x * x / 7 % 1001)));
    black_box(apply(black_box(&|x| x % 13 + x / 11)));
}
