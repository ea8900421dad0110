package falsify

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"strconv"
	"strings"
)

func flagNamed(name string) Flag { return find(flags, func(f Flag) bool { return f.Name == name }) }

// Set changes a setting as its flag does. In a study, a factor is left with that one value.
func (s *Settings) Set(name, value string) error {
	flag := flagNamed(name)
	switch {
	case flag.set == nil:
		return fmt.Errorf("there is no setting %q", name)
	case flag.Factor && s.Factors != nil:
		s.Factors = maps.Clone(s.Factors)
		s.Factors[name] = []string{value}
	default:
		if err := flag.set(s, value); err != nil {
			return fmt.Errorf("--%s: %w", name, err)
		}
	}
	return nil
}

// value spells a setting, with all its values if it is a factor.
func (s Settings) value(flag Flag) string {
	if levels := s.Factors[flag.Name]; levels != nil {
		return strings.Join(levels, " | ")
	}
	return flag.get(s)
}

// Fact is a setting under the name by which users know it.
type Fact struct{ Name, Value string }

// Facts spell the settings. Two runs with equal facts are one experiment, wherever their files lie.
func (s Settings) Facts() []Fact {
	facts := []Fact{{"protocol", strconv.Itoa(cmp.Or(s.Protocol, Protocol))}, {"generator of specs", s.generator()}, {"SPEC", digest(s.Given)}}
	for _, flag := range flags {
		value := s.value(flag)
		if flag.files != nil {
			value = digest(flag.files(s))
		}
		facts = append(facts, Fact{"--" + flag.Name, cmp.Or(value, "none")})
	}
	return facts
}

func digest(files []SourceFile) string {
	if len(files) == 0 {
		return "none"
	}
	hash := sha256.New()
	for _, file := range files {
		fmt.Fprintf(hash, "%d:%s", len(file.Source), file.Source)
	}
	return fmt.Sprintf("text %x", hash.Sum(nil)[:8])
}

// Command is the shell command that repeats the run, or "" if none can, as with plug-ins.
// It names the seed, and otherwise only what differs from the defaults or from the study's file.
func (s Settings) Command() string {
	words, implied := []string{"lagrangia", "falsify"}, DefaultSettings()
	if s.Templates {
		implied.Corpus, implied.Generated = ScalarCorpus, 20 // the defaults then
	}
	implied.Give(s.Given)
	switch {
	case s.HasPlugins(), s.Factors != nil && s.Study == nil:
		return ""
	case s.Study != nil:
		words = []string{"lagrangia", "study", pathWord(s.Study.Path)}
		if implied.takeStudy(*s.Study, false) != nil {
			return ""
		}
	default:
		for i, given := range s.Given {
			if i == 0 || given.Path != s.Given[i-1].Path { // one file may hold several specks
				words = append(words, pathWord(given.Path))
			}
		}
	}
	if s.Protocol == 1 {
		implied.Search, implied.Moves = s.Search, s.Moves // it had no others, and no flags for them
	}
	return s.spell(words, implied, flags)
}

// spell ends a command with those of some flags whose values are not implied. It gives "" if one cannot be set.
func (s Settings) spell(words []string, implied Settings, flags []Flag) string {
	for _, flag := range flags {
		value, name := s.value(flag), "--"+flag.Name
		switch {
		case value == implied.value(flag) && flag.Name != "seed", value == "":
		case flag.files != nil:
			words = append(words, name, pathWord(value))
		case implied.Set(flag.Name, value) != nil: // one value can change what the next defaults to
			return ""
		case flag.Placeholder == "" && value == "true":
			words = append(words, name)
		case flag.Placeholder == "" || strings.HasPrefix(value, "-"):
			words = append(words, name+"="+shellWord(value))
		default:
			words = append(words, name, shellWord(value))
		}
	}
	return strings.Join(words, " ")
}

// pathWord spells a path so that a shell passes it on unchanged, and not as a flag.
func pathWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return shellWord(path)
}

func shellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,+"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
