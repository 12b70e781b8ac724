//! Integer expressions in x and z, in checked 64-bit arithmetic.

use num_integer::Integer;

#[derive(Clone, Debug)]
pub(super) enum Expression {
    Number(i64),
    X,
    Z,
    Log2(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    /// Only the branch taken is evaluated, so a condition can guard a division.
    If(Box<[Expression; 3]>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    Min,
    Max,
    Pow,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("overflows 64 bits")]
    Overflow,
    #[error("divides by zero")]
    DivisionByZero,
    #[error("takes log2 of {0}")]
    Logarithm(i64),
    #[error("has the negative exponent {0}")]
    Exponent(i64),
}

impl Expression {
    pub fn binary(operator: Operator, left: Expression, right: Expression) -> Expression {
        Expression::Binary(operator, Box::new([left, right]))
    }

    pub fn uses_x(&self) -> bool {
        match self {
            Expression::X => true,
            Expression::Number(_) | Expression::Z => false,
            Expression::Log2(inner) => inner.uses_x(),
            Expression::Binary(_, parts) => parts.iter().any(Expression::uses_x),
            Expression::If(parts) => parts.iter().any(Expression::uses_x),
        }
    }

    pub fn at(&self, x: u32, z: u32) -> Result<i64, Fault> {
        match self {
            Expression::Number(number) => Ok(*number),
            Expression::X => Ok(x.into()),
            Expression::Z => Ok(z.into()),
            Expression::Log2(inner) => {
                let number = inner.at(x, z)?;
                number.checked_ilog2().map(i64::from).ok_or(Fault::Logarithm(number))
            }
            Expression::Binary(operator, parts) => {
                operator.apply(parts[0].at(x, z)?, parts[1].at(x, z)?)
            }
            Expression::If(parts) => parts[if parts[0].at(x, z)? != 0 { 1 } else { 2 }].at(x, z),
        }
    }
}

impl Operator {
    fn apply(self, a: i64, b: i64) -> Result<i64, Fault> {
        let result = match self {
            Operator::Add => a.checked_add(b),
            Operator::Subtract => a.checked_sub(b),
            Operator::Multiply => a.checked_mul(b),
            Operator::Divide | Operator::Remainder if b == 0 => return Err(Fault::DivisionByZero),
            // The one divisor at which machine division can overflow.
            Operator::Divide if b == -1 => a.checked_neg(),
            Operator::Remainder if b == -1 => Some(0),
            Operator::Divide => Some(Integer::div_floor(&a, &b)),
            Operator::Remainder => Some(a.mod_floor(&b)),
            Operator::Less => Some((a < b).into()),
            Operator::AtMost => Some((a <= b).into()),
            Operator::Greater => Some((a > b).into()),
            Operator::AtLeast => Some((a >= b).into()),
            Operator::Equal => Some((a == b).into()),
            Operator::Unequal => Some((a != b).into()),
            Operator::Min => Some(a.min(b)),
            Operator::Max => Some(a.max(b)),
            Operator::Pow if b < 0 => return Err(Fault::Exponent(b)),
            // Past 64 only the powers of 0 and ±1 fit, and those go by the parity.
            Operator::Pow => a.checked_pow(b.min(64 + b % 2) as u32),
        };
        result.ok_or(Fault::Overflow)
    }
}
