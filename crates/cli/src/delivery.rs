//! How an answer reaches the user: its format, and its file or standard output.

use std::io::Write;
use std::path::{Path, PathBuf};

use chomp::{Format, Question, Runner, Selection, Sheet, Style};
use clap::Args;

use crate::choices::one_of;
use crate::error::{Error, Result, note};
use crate::output::Output;

#[derive(Clone, Debug, Default, Args)]
pub struct OutputOptions {
    /// How to write the answer [default: text]
    #[arg(long, help_heading = "Output", value_parser = one_of(Format::ALL, Format::name))]
    pub format: Option<Format>,

    /// How --format svg looks: print is in black and white, with no caption [default: screen]
    #[arg(long, help_heading = "Output", value_parser = one_of(Style::ALL, Style::name))]
    pub style: Option<Style>,

    /// Write the answer to this file, atomically
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

impl OutputOptions {
    pub fn format(&self) -> Format {
        self.format.unwrap_or_default()
    }

    /// Checks the path, and warns if its extension suggests another format. Call it once, before
    /// any work.
    pub fn open(&self) -> Result<Output> {
        self.format().check_style(self.style.unwrap_or_default())?;
        let out = Output::new(self.output.as_deref())?;
        if let (None, Some(path)) = (self.format, &self.output)
            && let Some(promised) = promised_format(path)
        {
            let path = path.display();
            note(format_args!("note: {path} will hold plain text; for {promised}, give --format"));
        }
        Ok(out)
    }

    /// Answers a question that takes no options of a job.
    pub fn answer(&self, question: &impl Question) -> Result<()> {
        question.check(self.format(), &Selection::new())?;
        self.open()?;
        self.write(Runner::new().run(question)?.sheet())
    }

    pub fn write(&self, sheet: Sheet<'_>) -> Result<()> {
        self.write_through(sheet, &|_| ())
    }

    /// The same, showing `watch` the bytes as they go.
    pub fn write_through(&self, sheet: Sheet<'_>, watch: &dyn Fn(&[u8])) -> Result<()> {
        sheet.check(self.format())?;
        let sheet = sheet.styled(self.style.unwrap_or_default());
        let write = |out: &mut Output| {
            let warnings = sheet.write(self.format(), Watched { out, watch })?;
            warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
            Ok(())
        };
        // If the file fails, do not print a stream instead: it could flood the terminal, and no
        // finished work is lost.
        if sheet.is_streamed() { write_to(self.file(), &write) } else { self.deliver(write) }
    }

    /// Writes an answer. If its file fails after all that work, standard output gets it.
    pub fn deliver(&self, write: impl Fn(&mut Output) -> Result<()>) -> Result<()> {
        let written = write_to(self.file(), &write);
        if self.file().is_some() && matches!(written, Err(Error::Failed(_))) {
            note("warning: the answer goes to standard output instead");
            let _ = write_to(None, &write);
        }
        written
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }
}

/// Writes a whole file, or standard output. The path was checked before the work, so a bad one now
/// counts as a failure and not as bad input.
pub fn write_to(path: Option<&Path>, write: &impl Fn(&mut Output) -> Result<()>) -> Result<()> {
    let written = Output::new(path).and_then(|mut out| write(&mut out).and_then(|()| out.finish()));
    match (written, path) {
        (Err(error @ (Error::Input(_) | Error::Failed(_))), Some(path)) => {
            Err(Error::failed(error.at(path.display())))
        }
        (written, _) => written,
    }
}

fn promised_format(path: &Path) -> Option<Format> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let format = if extension == "tex" { Format::Latex } else { extension.parse().ok()? };
    [Format::Csv, Format::Json, Format::Latex, Format::Svg].contains(&format).then_some(format)
}

struct Watched<'a> {
    out: &'a mut Output,
    watch: &'a dyn Fn(&[u8]),
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.out.write(bytes).inspect(|&written| (self.watch)(&bytes[..written]))
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.out.flush()
    }
}
