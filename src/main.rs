fn main() -> std::process::ExitCode {
    halation::cli::main()
}
