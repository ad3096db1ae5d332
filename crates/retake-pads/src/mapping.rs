//! One line of SDL's format: `GUID,NAME,a:b0,leftx:a0,dpup:h0.1`.

/// How many parts a gamepad has.
pub const PARTS: usize = 24;

/// In the order of the parts.
const BUTTONS: &str = "a b x y leftshoulder rightshoulder lefttrigger righttrigger back start \
    leftstick rightstick dpleft dpright dpup dpdown";
/// Each is two parts, from this one on: its negative half and its positive half.
const STICKS: (usize, [&str; 4]) = (16, ["leftx", "lefty", "rightx", "righty"]);
pub const TRIGGERS: [usize; 2] = [6, 7];
/// How the names start of what SDL knows and Retake has no use for.
const UNUSED: [&str; 4] = ["guide", "misc", "paddle", "touchpad"];

const GUID_BYTES: usize = 16;
const FIRST_HAT: u8 = 128;
const FIRST_AXIS: u8 = 144;

/// What works a part. Buttons, hats and axes are each counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Button(u8),
    /// A hat, and its direction: 0 is up, and the rest follow clockwise.
    Hat(u8, u8),
    Axis(u8, Span),
}

/// The stretch of an axis over which a part goes from rest to full strength.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Span {
    MiddleToMost,
    MiddleToLeast,
    LeastToMost,
    MostToLeast,
}

/// A model of gamepad and its layout: the GUID, and a byte for the source of each part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapping(pub(crate) [u8; GUID_BYTES + PARTS]);

impl Mapping {
    pub(crate) const EMPTY: Self = Self([0; _]);

    /// `None` for a comment, or a line that is for another platform or is not for one model.
    pub(crate) fn parse(line: &str, platform: &str) -> Result<Option<Self>, String> {
        let line = line.trim().to_lowercase();
        let mut fields = line.split(',').map(str::trim);
        let (guid, own) = (fields.next().unwrap_or_default(), platform.to_lowercase());
        // The other half of such a pair of lines has the buttons by place, not by label.
        let is_foreign = |field: &str| {
            field.strip_prefix("platform:").is_some_and(|name| name != own)
                || field.starts_with("hint:sdl_gamecontroller_use_button_labels")
        };
        if line.is_empty()
            || line.starts_with('#')
            || ["xinput", "default", "hidapi"].contains(&guid)
            || fields.clone().any(is_foreign)
        {
            return Ok(None);
        }
        let guid = u128::from_str_radix(guid, 16).ok().filter(|_| guid.len() == 2 * GUID_BYTES);
        let guid = guid.ok_or("it does not start with the 32 hex digits of a gamepad's GUID")?;
        let mut mapping = Self::EMPTY;
        mapping.0[..GUID_BYTES].copy_from_slice(&guid.to_be_bytes());
        for field in fields.skip(1).filter(|field| !field.is_empty()) {
            let shown = String::from_iter(field.chars().take(40).flat_map(char::escape_debug));
            let wrong =
                format!("`{shown}` is not a pair such as `a:b0`, `leftx:a0` or `dpup:h0.1`");
            mapping.apply(field).ok_or(wrong)?;
        }
        let is_blank = mapping.sources().all(|source| source.is_none());
        if is_blank { Err("it maps no button".into()) } else { Ok(Some(mapping)) }
    }

    fn apply(&mut self, field: &str) -> Option<()> {
        let (name, value) = field.split_once(':')?;
        if name == "crc" {
            self.0[2..4].copy_from_slice(&u16::from_str_radix(value, 16).ok()?.to_le_bytes());
        } else if let Some(part) = BUTTONS.split_whitespace().position(|known| known == name) {
            let source = Source::parse(value)?;
            self.set(
                part,
                if TRIGGERS.contains(&part) { source } else { source.map(Source::half) },
            );
        } else if let Some(axis) =
            STICKS.1.iter().position(|it| *it == name.trim_matches(['+', '-']))
        {
            let (negative, source) = (STICKS.0 + 2 * axis, Source::parse(value)?);
            self.set(negative + usize::from(!name.starts_with('-')), source.map(Source::half));
            if !name.starts_with(['+', '-']) {
                self.set(negative, source.and_then(Source::other_half));
            }
        } else if !UNUSED.iter().any(|unused| name.starts_with(unused)) {
            // A remark, such as `platform:Linux`, unless it is a misspelt name with a source.
            return Source::parse(value).flatten().is_none().then_some(());
        }
        Some(())
    }

    pub(crate) fn guid(&self) -> [u8; GUID_BYTES] {
        *self.0.first_chunk().expect("the GUID comes first")
    }

    pub(crate) fn set(&mut self, part: usize, source: Option<Source>) {
        self.0[GUID_BYTES + part] = source.and_then(Source::to_byte).unwrap_or(0);
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = Option<Source>> {
        self.0[GUID_BYTES..].iter().map(|&byte| Source::from_byte(byte))
    }
}

impl Source {
    /// `Some(None)` if the text is empty, which leaves a part unmapped.
    fn parse(text: &str) -> Option<Option<Self>> {
        if text.is_empty() {
            return Some(None);
        }
        let (kind, number) = text.trim_start_matches(['+', '-']).split_at_checked(1)?;
        Some(Some(match kind {
            "b" => Self::Button(number.parse().ok()?),
            "h" => {
                let (hat, mask) = number.split_once('.')?;
                let direction = ["1", "2", "4", "8"].iter().position(|known| *known == mask)?;
                Self::Hat(hat.parse().ok()?, direction as u8)
            }
            "a" => Self::Axis(
                number.trim_end_matches('~').parse().ok()?,
                match (text.as_bytes()[0], text.ends_with('~')) {
                    (b'+', _) => Span::MiddleToMost,
                    (b'-', _) => Span::MiddleToLeast,
                    (_, false) => Span::LeastToMost,
                    (_, true) => Span::MostToLeast,
                },
            ),
            _ => return None,
        }))
    }

    /// Of a whole axis, the half in which it ends.
    pub(crate) fn half(self) -> Self {
        match self {
            Self::Axis(axis, Span::LeastToMost) => Self::Axis(axis, Span::MiddleToMost),
            Self::Axis(axis, Span::MostToLeast) => Self::Axis(axis, Span::MiddleToLeast),
            other => other,
        }
    }

    pub(crate) fn other_half(self) -> Option<Self> {
        match self {
            Self::Axis(axis, Span::LeastToMost) => Some(Self::Axis(axis, Span::MiddleToLeast)),
            Self::Axis(axis, Span::MostToLeast) => Some(Self::Axis(axis, Span::MiddleToMost)),
            _ => None,
        }
    }

    /// `None` past 127 buttons, 4 hats or 28 axes.
    fn to_byte(self) -> Option<u8> {
        match self {
            Self::Button(button) => (button < FIRST_HAT - 1).then(|| button + 1),
            Self::Hat(hat, direction) => (hat < 4).then(|| FIRST_HAT + 4 * hat + direction),
            Self::Axis(axis, span) => (axis < 28).then(|| FIRST_AXIS + 4 * axis + span as u8),
        }
    }

    fn from_byte(byte: u8) -> Option<Self> {
        use Span::*;
        let spans = [MiddleToMost, MiddleToLeast, LeastToMost, MostToLeast];
        Some(match byte {
            0 => return None,
            1..FIRST_HAT => Self::Button(byte - 1),
            FIRST_HAT..FIRST_AXIS => Self::Hat((byte - FIRST_HAT) / 4, byte % 4),
            FIRST_AXIS.. => Self::Axis((byte - FIRST_AXIS) / 4, spans[usize::from(byte % 4)]),
        })
    }
}
