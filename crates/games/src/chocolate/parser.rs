//! Reads a height expression by recursive descent.
//!
//! ```text
//! comparison = sum [ ("<" | "<=" | ">" | ">=" | "==" | "!=") sum ]
//! sum        = product { ("+" | "-") product }
//! product    = factor { ("*" | "/" | "%") factor }
//! factor     = number | "x" | "z" | ("+" | "-") factor | "(" comparison ")"
//!            | function "(" comparison { "," comparison } ")"
//! ```

use super::expression::{Expression, Operator};

/// The most characters in an expression. With [`MAX_NESTING`], it bounds all recursion.
pub const MAX_LENGTH: usize = 1000;
/// The most parentheses, functions and signs around any part of an expression.
pub const MAX_NESTING: usize = 50;

const COMPARISONS: [(&str, Operator); 6] = [
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<", Operator::Less),
    (">", Operator::Greater),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] =
    [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];

/// Other languages' operators, and what to write here.
const HINTS: [(&str, &str); 7] = [
    ("^", "`^` could mean a power or xor, so it is not allowed; for a power write pow(a, b)"),
    ("**", "for a power write pow(a, b)"),
    ("//", "write `/`, which rounds down"),
    (".", "only integers are allowed; `/` rounds down"),
    ("?", "for a choice write if(condition, a, b)"),
    ("&", "for \"and\", multiply comparisons: (z > 1) * (z < 5)"),
    ("|", "for \"or\", add comparisons: (z < 1) + (z > 5)"),
];

/// A mistake in a height as typed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {place}: {problem}")]
pub struct SyntaxError {
    /// The character, from 1; one past the last if the text ends too soon.
    pub place: usize,
    pub problem: String,
}

impl SyntaxError {
    /// An error at this byte offset.
    pub(super) fn at(text: &str, offset: usize, problem: impl Into<String>) -> SyntaxError {
        SyntaxError { place: text[..offset].chars().count() + 1, problem: problem.into() }
    }
}

type Parsed<T = Expression> = Result<T, SyntaxError>;

pub(super) fn parse(text: &str) -> Parsed {
    if let Some((offset, _)) = text.char_indices().nth(MAX_LENGTH) {
        let problem = format!("an expression may have at most {MAX_LENGTH} characters");
        return Err(SyntaxError::at(text, offset, problem));
    }
    let mut parser = Parser { text, rest: text.trim_start(), nesting: 0 };
    let expression = parser.comparison()?;
    if parser.rest.is_empty() { Ok(expression) } else { Err(parser.expected("an operator")) }
}

struct Parser<'a> {
    text: &'a str,
    /// What is still to read; it never starts with a space.
    rest: &'a str,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        let Some(operator) = self.operator(&COMPARISONS) else { return Ok(left) };
        let right = self.sum()?;
        let second = self.rest;
        if self.operator(&COMPARISONS).is_some() {
            return Err(self.error(second, "comparisons do not chain; write (a < b) * (b < c)"));
        }
        Ok(Expression::binary(operator, left, right))
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&SUMS, |parser| parser.chain(&PRODUCTS, Parser::factor))
    }

    fn chain(&mut self, operators: &[(&str, Operator)], part: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = part(self)?;
        while let Some(operator) = self.operator(operators) {
            left = Expression::binary(operator, left, part(self)?);
        }
        Ok(left)
    }

    fn factor(&mut self) -> Parsed {
        if let Some(sign) = self.operator(&SUMS) {
            let magnitude = self.nested(Parser::factor)?;
            return Ok(Expression::binary(sign, Expression::Number(0), magnitude));
        }
        if self.accept("(") {
            let inner = self.nested(Parser::comparison)?;
            return if self.accept(")") { Ok(inner) } else { Err(self.expected("`)`")) };
        }
        let start = self.rest;
        let digits = self.take_while(|c| c.is_ascii_digit());
        if !digits.is_empty() {
            let too_large = |_| self.error(start, "this number overflows 64 bits");
            return digits.parse().map(Expression::Number).map_err(too_large);
        }
        match self.take_while(char::is_alphanumeric) {
            "" => Err(self.expected("a number, x, z, a function or `(`")),
            "x" => Ok(Expression::X),
            "z" => Ok(Expression::Z),
            name => self.call(name, start),
        }
    }

    fn call(&mut self, name: &str, start: &str) -> Parsed {
        let usage = match name {
            "if" => "if(condition, a, b)",
            "min" => "min(a, b, …)",
            "max" => "max(a, b, …)",
            "pow" => "pow(base, exponent)",
            "log2" => "log2(a)",
            "floor" => return Err(self.error(start, "leave out `floor`: `/` and log2 round down")),
            _ => {
                let known = "the names are x, z, if, min, max, pow and log2";
                return Err(self.error(start, format!("`{name}` is unknown; {known}")));
            }
        };
        let misused = self.error(start, format!("`{name}` is written {usage}"));
        if !self.accept("(") {
            return Err(misused);
        }
        let mut arguments = vec![self.nested(Parser::comparison)?];
        while self.accept(",") {
            arguments.push(self.nested(Parser::comparison)?);
        }
        if !self.accept(")") {
            return Err(self.expected("`,` or `)`"));
        }
        let fold = |operator, parts: Vec<Expression>| {
            parts.into_iter().reduce(|left, right| Expression::binary(operator, left, right))
        };
        let call = match (name, arguments.len()) {
            ("if", _) => arguments.try_into().ok().map(Expression::If),
            ("min", 2..) => fold(Operator::Min, arguments),
            ("max", 2..) => fold(Operator::Max, arguments),
            ("pow", 2) => fold(Operator::Pow, arguments),
            ("log2", 1) => arguments.pop().map(Box::new).map(Expression::Log2),
            _ => None,
        };
        call.ok_or(misused)
    }

    fn nested(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed {
        if self.nesting == MAX_NESTING {
            let problem = format!("an expression may be nested at most {MAX_NESTING} deep");
            return Err(self.error(self.rest, problem));
        }
        self.nesting += 1;
        let inner = part(self);
        self.nesting -= 1;
        inner
    }

    fn operator(&mut self, choices: &[(&str, Operator)]) -> Option<Operator> {
        if self.hint().is_some() {
            return None;
        }
        choices.iter().find(|(symbol, _)| self.accept(symbol)).map(|&(_, operator)| operator)
    }

    fn accept(&mut self, symbol: &str) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest.trim_start();
        taken
    }

    fn hint(&self) -> Option<&'static str> {
        HINTS.iter().find(|(symbol, _)| self.rest.starts_with(symbol)).map(|&(_, hint)| hint)
    }

    fn expected(&self, wanted: &str) -> SyntaxError {
        let problem = match (self.hint(), self.rest.chars().next()) {
            (Some(hint), _) => hint.into(),
            (_, None) => format!("expected {wanted}, but the expression ends"),
            (_, Some('=')) => "the comparisons are <, <=, >, >=, == and !=".into(),
            (_, Some('x' | 'z' | '(')) => format!("expected {wanted}; a product needs `*`"),
            (_, Some(found)) => format!("expected {wanted}, but found `{}`", found.escape_debug()),
        };
        self.error(self.rest, problem)
    }

    /// An error at the start of `rest`, which is an end of the text.
    fn error(&self, rest: &str, problem: impl Into<String>) -> SyntaxError {
        SyntaxError::at(self.text, self.text.len() - rest.len(), problem)
    }
}
