package rust

import "fmt"

// Profile names the builds that a candidate must be right in. The zero value means [Both].
type Profile string

// The profiles.
const (
	Dev     Profile = "dev"     // integer overflow panics, and debug assertions are on
	Release Profile = "release" // integer overflow wraps, and debug assertions are off
	Both    Profile = "both"
)

// Builds lists the single profiles that p stands for, dev first.
func (p Profile) Builds() []Profile {
	if p == Dev || p == Release {
		return []Profile{p}
	}
	return []Profile{Dev, Release}
}

// Validate refuses a name that is no profile's.
func (p Profile) Validate() error {
	if p != "" && p != Dev && p != Release && p != Both {
		return fmt.Errorf("the profile must be dev, release or both, not %q", string(p))
	}
	return nil
}

// Edition is an edition of Rust, by its year. The zero value means [DefaultEdition].
type Edition int

// The editions.
const (
	Edition2015 Edition = 2015
	Edition2018 Edition = 2018
	Edition2021 Edition = 2021
	Edition2024 Edition = 2024

	DefaultEdition = Edition2021
)

// Settings are what a crate's manifest says about how it is compiled. The zero value suits a lone file.
type Settings struct {
	Edition  Edition
	Features []string // those that are enabled
	// ReleaseOverflowChecks is set where the crate's release profile turns overflow-checks on.
	ReleaseOverflowChecks bool
	// BuildScript is set where the crate has one, which may turn on any feature or cfg that rustc does not set itself.
	BuildScript bool
	// Impostors are those of [StandardCrates] and [KnownCrates] whose names may stand for other code in this crate.
	Impostors []string
}

// StandardCrates come with rustc.
func StandardCrates() []string { return []string{"std", "core", "alloc"} }

// KnownCrates are the others whose meaning is taken from their names.
func KnownCrates() []string {
	return []string{"anyhow", "bitflags", "lazy_static", "log", "serde", "serde_derive", "static_assertions", "thiserror", "tracing"}
}

// Build is one compilation of a candidate. The zero value is the dev build of a lone file.
type Build struct {
	Settings
	Release bool
}

// In gives the build of a single profile.
func (s Settings) In(p Profile) Build { return Build{Settings: s, Release: p == Release} }

// Year is the edition, with the default filled in.
func (s Settings) Year() Edition {
	if s.Edition == 0 {
		return DefaultEdition
	}
	return s.Edition
}

// OverflowChecks reports whether integer overflow panics. Otherwise it wraps.
func (b Build) OverflowChecks() bool { return !b.Release || b.ReleaseOverflowChecks }

// DebugAssertions reports whether debug_assert! runs and cfg(debug_assertions) holds.
func (b Build) DebugAssertions() bool { return !b.Release }
