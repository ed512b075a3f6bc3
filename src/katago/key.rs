//! A row of the table of keys, and the macros in which rows are written.

use super::config::{Config, Protocol};

pub(super) struct Section {
    /// Its heading in the manual.
    #[cfg_attr(not(test), allow(dead_code))]
    pub title: &'static str,
    pub keys: &'static [Key],
}

impl Section {
    pub const fn new(title: &'static str, keys: &'static [Key]) -> Self {
        Self { title, keys }
    }
}

pub(super) struct Key {
    /// With a `*` at its end, it stands for every name that begins so.
    pub name: &'static str,
    /// What it means if it works, and otherwise why it does not.
    pub note: &'static str,
    pub kind: Kind,
}

pub(super) enum Kind {
    Works {
        scope: Scope,
        /// Gives none, and changes nothing, if the value is not one that it takes.
        set: fn(&mut Config, &str) -> Option<()>,
        get: fn(&Config) -> String,
        /// The values that it takes, as in "maxVisits must be ...".
        expected: fn() -> String,
    },
    /// No value of it could change what go-gtp does, so it is taken in silence.
    Moot { usual: Option<&'static str> },
    /// It is reported, unless it has the value that go-gtp behaves as.
    Unused { usual: Option<&'static str> },
}

/// Where and when a key works. Anywhere else it is reported as unused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// In both protocols, at any time.
    Both,
    Gtp,
    Json,
    /// At the start of either.
    Start,
    GtpStart,
    JsonStart,
    /// At the start of either, and at any time in GTP.
    GtpAndStart,
}

impl Scope {
    pub fn includes(self, protocol: Protocol) -> bool {
        match self {
            Self::Both | Self::Start | Self::GtpAndStart => true,
            Self::Gtp | Self::GtpStart => protocol == Protocol::Gtp,
            Self::Json | Self::JsonStart => protocol == Protocol::Json,
        }
    }

    /// Whether the key can be changed while the engine runs.
    pub fn is_live_in(self, protocol: Protocol) -> bool {
        match self {
            Self::Both | Self::Gtp | Self::Json => self.includes(protocol),
            Self::GtpAndStart => protocol == Protocol::Gtp,
            Self::Start | Self::GtpStart | Self::JsonStart => false,
        }
    }
}

impl Key {
    pub fn is_named(&self, name: &str) -> bool {
        match self.name.strip_suffix('*') {
            Some(start) => name.starts_with(start),
            None => name == self.name,
        }
    }
}

/// A key that may be left unset ends its row with a function for the value that is then in force.
macro_rules! works {
    (@shown $config:ident, $field:expr) => { &$field };
    (@shown $config:ident, $field:expr, $in_force:expr) => { &Some($in_force($config)) };
    ($(
        $(#[doc = $note:literal])+
        $name:literal => $($field:ident).+, $values:expr, $scope:ident $(, $in_force:expr)?;
    )*) => {{
        use $crate::katago::key::{Kind, Scope};
        use $crate::katago::values::Values;
        &[$(Key {
            name: $name,
            note: concat!($($note),+).trim_ascii(),
            kind: Kind::Works {
                scope: Scope::$scope,
                set: |config, text| {
                    config.$($field).+ = $values.read(text)?;
                    Some(())
                },
                get: |config| $values.show(works!(@shown config, config.$($field).+ $(, $in_force)?)),
                expected: || $values.expected(),
            },
        }),*]
    }};
}

/// The rows of keys that have no effect, in groups that share a reason.
macro_rules! idle {
    (@usual) => { None };
    (@usual $usual:literal) => { Some($usual) };
    ($kind:ident: $(#[doc = $note:literal] $($name:literal $(= $usual:literal)?),+;)*) => {
        &[$($(Key {
            name: $name,
            note: $note.trim_ascii(),
            kind: $crate::katago::key::Kind::$kind { usual: idle!(@usual $($usual)?) },
        }),+),*]
    };
}

pub(super) use {idle, works};
