//! dicegate: one dice bot for Discord, IRC and Matrix.

fn main() -> std::process::ExitCode {
    dicegate::run()
}
