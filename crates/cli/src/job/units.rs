//! Sizes and durations as they are typed.

use std::time::Duration;

/// Reads `16G`, where G is 2^30.
pub fn size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    bytes
        .ok()
        .filter(|&bytes| bytes > 0)
        .ok_or("write a size above zero, such as 512M, 16G or 1.5T")
}

/// Reads `11h30m`, `0.5s`, and Slurm's `12:00:00` and `1-12:00:00`.
pub fn duration(text: &str) -> Result<Duration, String> {
    const SPELLINGS: &str = "write a duration as 90s, 0.5s, 11h30m, 12:00:00 or 1-12:00:00";
    let text = text.trim();
    if text.contains(char::is_alphabetic) {
        // In lower case, since the library takes `M` for months.
        return humantime::parse_duration(&text.to_lowercase()).map_err(|_| SPELLINGS.into());
    }
    let (days, clock) = text.split_once('-').unwrap_or(("0", text));
    let fields = [days].into_iter().chain(clock.split(':'));
    let fields = fields.map(|field| field.parse::<u32>().map(u64::from));
    match fields.collect::<Result<Vec<u64>, _>>().as_deref() {
        Ok(&[days, hours, minutes @ ..60, seconds @ ..60]) => {
            Ok(Duration::from_secs(((days * 24 + hours) * 60 + minutes) * 60 + seconds))
        }
        Ok([0, number]) => Err(format!("it is ambiguous: write {number}h, {number}m or {number}s")),
        Ok([0, first, second]) => {
            Err(format!("it is ambiguous: write {first}h{second}m or {first}m{second}s"))
        }
        _ => Err(SPELLINGS.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations() {
        for (text, seconds) in [
            ("90s", 90.0),
            ("0.5s", 0.5),
            ("10M", 600.0),
            ("11h30m", 41_400.0),
            ("48:00:05", 172_805.0),
            ("1-12:00:00", 129_600.0),
        ] {
            assert_eq!(duration(text), Ok(Duration::from_secs_f64(seconds)), "{text}");
        }
        for text in ["24", "24:00"] {
            assert!(duration(text).unwrap_err().contains("ambiguous"));
        }
        for text in ["", "-5s", "1:60:00", "soon", "1-2", "99999999999999999999h"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes() {
        assert_eq!(size("16G"), Ok(16 << 30));
        assert_eq!(size("1.5gb"), Ok(3 << 29));
        assert!(size("0").is_err() && size("lots").is_err() && size("99999999999T").is_err());
    }
}
