//! An answer as a value that can be written in each of its formats.

mod about;
mod format;
mod latex;
mod selection;
mod tabular;
mod terms;

use std::fmt::{self, Display};
use std::io::{BufWriter, Write};

use serde_json::{Map, Value};

pub use self::about::{About, Selectable};
pub use self::format::Format;
pub use self::selection::{Column, Selection, Sequence};
pub(crate) use self::tabular::{aligned, write_aligned};
pub(crate) use self::terms::Terms;
use crate::{Picture, Result, Style};

/// The `format_version` of every JSON answer.
const FORMAT_VERSION: u32 = 1;

/// An answer as rows under named columns, and as the text, sequence or picture that it may also be.
/// Nothing is spelled out until it is asked for.
///
/// ```
/// use chomp::{Format, Runner, Shape, Solve};
///
/// let solved = Runner::new().run(&Solve::new(Shape::bar(8, 10)))?;
/// let sheet = solved.sheet();
/// assert_eq!(sheet.columns(), ["row", "col"]);
/// assert_eq!(sheet.rows()?, [["4", "9"], ["5", "6"]]);
/// assert_eq!(sheet.render(Format::Csv)?, "row,col\n4,9\n5,6\n");
/// assert!(sheet.picture()?.svg().starts_with("<svg"));
/// # Ok::<(), chomp::Error>(())
/// ```
pub struct Sheet<'a> {
    about: About,
    /// The keys that only JSON shows.
    facts: Map<String, Value>,
    columns: Vec<String>,
    /// The JSON key of the rows; `None` if the answer is a single one.
    list: Option<&'static str>,
    rows: Box<Rows<'a>>,
    is_streamed: bool,
    text: Option<Box<Prose<'a>>>,
    latex: Option<Box<Prose<'a>>>,
    terms: Option<Box<dyn Fn() -> Terms<'a> + 'a>>,
    picture: Option<Box<dyn Fn() -> Picture + 'a>>,
    style: Style,
}

pub(crate) type Out<'w> = BufWriter<&'w mut dyn Write>;
/// Takes a row, with a cell for each column.
pub(crate) type Sink<'s> = dyn FnMut(Vec<Value>) -> Result<()> + 's;
type Rows<'a> = dyn Fn(&mut Sink<'_>) -> Result<()> + 'a;
type Prose<'a> = dyn Fn(&mut Out<'_>) -> Result<()> + 'a;

impl Sheet<'_> {
    /// The formats that it has.
    pub fn formats(&self) -> &[Format] {
        &self.about.formats
    }

    /// The names of the columns. The CSV of a count modulo some number has `modulus` after them.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Every row, with its cells as plain text.
    pub fn rows(&self) -> Result<Vec<Vec<String>>> {
        self.collect(|row| row.iter().map(plain).collect())
    }

    /// The keys of its JSON, apart from any list of rows.
    #[doc(hidden)]
    pub fn fields(&self) -> Result<Map<String, Value>> {
        let mut fields = self.facts.clone();
        if self.list.is_none() {
            fields.extend(self.columns.iter().cloned().zip(self.cells()?.concat()));
        }
        Ok(fields)
    }

    /// Whether it is computed while it is written, and may be far larger than the memory.
    pub fn is_streamed(&self) -> bool {
        self.is_streamed
    }

    /// Refuses a format that it lacks, or a picture that is too large.
    pub fn check(&self, format: Format) -> Result<()> {
        self.about.check_format(format)
    }

    /// Its picture, if it has one and that is not too large.
    pub fn picture(&self) -> Result<Picture> {
        self.check(Format::Svg)?;
        Ok(self.picture.as_ref().expect("a sheet has the formats that it names")()
            .styled(self.style))
    }

    /// The same sheet, with its picture in this style.
    pub fn styled(self, style: Style) -> Self {
        Sheet { style, ..self }
    }

    /// Writes it, and returns any warnings for the user. A format that it lacks is refused before
    /// anything is written.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<Vec<String>> {
        self.check(format)?;
        let mut out: Out<'_> = BufWriter::new(&mut out);
        let mut warnings = Vec::new();
        match (format, &self.text, &self.latex, &self.terms) {
            (Format::Text, Some(prose), ..) | (Format::Latex, _, Some(prose), _) => {
                prose(&mut out)?
            }
            (Format::Bfile, .., Some(terms)) => warnings = terms().write_bfile(&mut out)?,
            (Format::Data, .., Some(terms)) => warnings = terms().write_data(&mut out)?,
            (Format::Svg, ..) => out.write_all(self.picture()?.svg().as_bytes())?,
            (Format::Json, ..) => self.write_json(&mut out)?,
            (Format::Csv, ..) => self.write_csv(&mut out)?,
            (Format::Latex, ..) => self.write_latex(&mut out)?,
            _ => self.write_text(&mut out)?,
        }
        out.flush()?;
        Ok(warnings)
    }

    /// What [`Sheet::write`] writes.
    pub fn render(&self, format: Format) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes)?;
        Ok(String::from_utf8(bytes).expect("every format is text"))
    }
}

impl<'a> Sheet<'a> {
    /// A sheet with no rows yet, whose JSON tells the question.
    pub(crate) fn new(about: About, columns: &[impl AsRef<str>]) -> Sheet<'a> {
        let mut facts = Map::new();
        let heading =
            [("format_version", FORMAT_VERSION.into()), ("command", about.command.into())];
        let position = about.position.clone().map(|position| ("position", position.into()));
        for (key, value) in heading.into_iter().chain(position).chain(about.parameters.clone()) {
            facts.insert(key.into(), value);
        }
        Sheet {
            about,
            facts,
            columns: columns.iter().map(|column| column.as_ref().to_owned()).collect(),
            list: None,
            rows: Box::new(|_| Ok(())),
            is_streamed: false,
            text: None,
            latex: None,
            terms: None,
            picture: None,
            style: Style::default(),
        }
    }

    /// A position and its value. As text it is the value alone.
    pub(crate) fn of_value(about: About, column: &str, value: Value) -> Sheet<'a> {
        let (position, bare) = (about.position.clone(), plain(&value));
        Sheet::new(about, &["position", column])
            .with_row(vec![position.into(), value])
            .with_text(move |out| Ok(writeln!(out, "{bare}")?))
    }

    /// Adds a key that only JSON shows.
    pub(crate) fn with_fact(mut self, key: &str, value: impl Into<Value>) -> Sheet<'a> {
        self.facts.insert(key.to_owned(), value.into());
        self
    }

    /// It is a single row. JSON has its columns as keys beside the facts.
    pub(crate) fn with_row(self, row: Vec<Value>) -> Sheet<'a> {
        Sheet { rows: Box::new(move |sink| sink(row.clone())), ..self }
    }

    /// JSON lists these rows as objects under the key `list`.
    pub(crate) fn with_rows<I: Iterator<Item = Vec<Value>>>(
        self,
        list: &'static str,
        rows: impl Fn() -> I + 'a,
    ) -> Sheet<'a> {
        Sheet { list: Some(list), rows: Box::new(move |sink| rows().try_for_each(sink)), ..self }
    }

    /// The same, for rows that are computed as they are written.
    pub(crate) fn with_stream(
        self,
        list: &'static str,
        rows: impl Fn(&mut Sink<'_>) -> Result<()> + 'a,
    ) -> Sheet<'a> {
        Sheet { list: Some(list), rows: Box::new(rows), is_streamed: true, ..self }
    }

    /// Its text, in place of aligned columns.
    pub(crate) fn with_text(self, text: impl Fn(&mut Out<'_>) -> Result<()> + 'a) -> Sheet<'a> {
        Sheet { text: Some(Box::new(text)), ..self }
    }

    /// Its text, as these lines.
    pub(crate) fn with_lines<I: Iterator<Item: Display>>(
        self,
        lines: impl Fn() -> I + 'a,
    ) -> Sheet<'a> {
        self.with_text(move |out| Ok(lines().try_for_each(|line| writeln!(out, "{line}"))?))
    }

    /// Its LaTeX, in place of a `tabular` of the rows.
    pub(crate) fn with_latex(self, latex: impl Fn(&mut Out<'_>) -> Result<()> + 'a) -> Sheet<'a> {
        Sheet { latex: Some(Box::new(latex)), ..self }
    }

    pub(crate) fn with_terms(self, terms: impl Fn() -> Terms<'a> + 'a) -> Sheet<'a> {
        Sheet { terms: Some(Box::new(terms)), ..self }
    }

    pub(crate) fn with_picture(self, picture: impl Fn() -> Picture + 'a) -> Sheet<'a> {
        Sheet { picture: Some(Box::new(picture)), ..self }
    }

    pub(crate) fn selected(self, selection: &Selection) -> Sheet<'a> {
        Sheet { about: self.about.selected(selection), ..self }
    }

    /// Every row, as JSON has its cells.
    pub(crate) fn cells(&self) -> Result<Vec<Vec<Value>>> {
        self.collect(|row| row)
    }

    fn collect<T>(&self, change: impl Fn(Vec<Value>) -> T) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        (self.rows)(&mut |row| {
            rows.push(change(row));
            Ok(())
        })?;
        Ok(rows)
    }
}

impl fmt::Debug for Sheet<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Sheet");
        fields.field("facts", &self.facts).field("columns", &self.columns).finish_non_exhaustive()
    }
}

/// A cell for an integer that may pass 2^53, which JSON holds as a string.
pub(crate) fn big(number: impl Display) -> Value {
    Value::String(number.to_string())
}

/// A cell outside JSON: null is empty, and a list has spaces between its items.
pub(crate) fn plain(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
