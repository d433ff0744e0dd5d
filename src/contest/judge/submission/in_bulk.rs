use std::io::{stdin, stdout};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() {
    if let Err(error) = solve() {
        eprintln!("{}: {error}", PROBLEM.name);
        std::process::exit(1);
    }
}

fn solve() -> Outcome {
    #[cfg(target_arch = "x86_64")]
    if lanes::avx2::detected() {
        // SAFETY: the instructions have just been detected.
        return unsafe {
            lanes::avx2::run(
                #[inline(always)]
                || solve_with::<lanes::avx2::Avx2>(),
            )
        };
    }
    solve_with::<u64>()
}

#[inline(always)]
fn solve_with<L: lanes::bytes::Bytes>() -> Outcome {
    let answers =
        checkmate::stream::read_all::<L, checkmate::answers::Answers, Box<dyn std::error::Error>>(stdin())?;
    Ok(answers.write_to(stdout())?)
}
