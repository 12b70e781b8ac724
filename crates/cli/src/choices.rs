//! The library's choices as values of options, and which of them a command's help offers.

use std::str::FromStr;

use chomp::{Column, Format};
use clap::Arg;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Reads one of `all` by its name. Help shows those that are `offered`.
fn parser<T>(
    all: &[T],
    offered: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + PartialEq + FromStr<Err = chomp::Error> + Send + Sync + 'static,
{
    let value = |choice: &T| PossibleValue::new(name(*choice)).hide(!offered.contains(choice));
    PossibleValuesParser::new(all.iter().map(value)).try_map(|name| name.parse::<T>())
}

/// Reads one of `all` by its name.
pub fn one_of<T>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + PartialEq + FromStr<Err = chomp::Error> + Send + Sync + 'static,
{
    parser(all, all, name)
}

pub fn column() -> impl TypedValueParser<Value = Column> {
    one_of(Column::ALL, Column::name)
}

/// For `mut_args`: help and completions offer just these formats. The others are still read, so that
/// their refusal can say why.
pub fn offer(formats: &[&[Format]]) -> impl Fn(Arg) -> Arg + use<> {
    let formats = formats.concat();
    move |option| match option.get_id().as_str() {
        "format" => option.value_parser(parser(Format::ALL, &formats, Format::name)),
        "style" => option.hide(!formats.contains(&Format::Svg)),
        _ => option,
    }
}

/// The options that choose among the sweeps of a diagram.
pub const SWEEPS: &[&str] = &["method", "route", "cut"];
/// The options of a job whose passes are modulo primes.
pub const PRIMES: &[&str] = &["part", "skip_primes"];

/// For `mut_args`: help and completions leave out these options, which the command has no use for.
/// They too are still read.
pub fn hide(options: &[&[&'static str]]) -> impl Fn(Arg) -> Arg + use<> {
    let hidden = options.concat();
    move |option| {
        if hidden.contains(&option.get_id().as_str()) { option.hide(true) } else { option }
    }
}
