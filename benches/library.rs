//! Criterion benchmarks of the public API: playing battles, and loading scenarios.

mod cases;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fluxhex::Scenario;

fn parse(text: &str) -> Scenario {
    Scenario::from_ron(text).expect("the scenario is valid")
}

fn battles(criterion: &mut Criterion) {
    let oil_cellar = Scenario::load("oil-cellar").expect("the scenario is built in");
    let mut group = criterion.benchmark_group("battles");
    group.sample_size(10);
    for (name, scenario, battles) in [
        ("benchmark", parse(cases::BENCHMARK), 1_000),
        ("oil-cellar", oil_cellar, 200),
        ("40 against 40", parse(&cases::crowded()), 40),
    ] {
        group.throughput(Throughput::Elements(battles));
        group.bench_function(name, |bencher| bencher.iter(|| scenario.simulate(battles, 1)));
    }
    group.finish();
}

fn loading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("loading");
    for (name, text) in [("benchmark", cases::BENCHMARK), ("tenfold", &cases::tenfold())] {
        group.bench_function(name, |bencher| bencher.iter(|| parse(black_box(text))));
    }
    group.finish();
}

criterion_group!(benches, battles, loading);
criterion_main!(benches);
