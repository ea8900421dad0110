package ir

import "strings"

// SnakeCase gives the Rust spelling of a variable, field or action: HTTPPort
// becomes http_port and ip4Addr becomes ip_4_addr. Keywords are not escaped.
func SnakeCase(name string) string {
	var spaced strings.Builder
	for i := range len(name) {
		if i > 0 && startsWord(name, i) {
			spaced.WriteByte('_')
		}
		spaced.WriteByte(name[i])
	}
	isSeparator := func(r rune) bool { return r == '_' || r == '-' }
	return strings.ToLower(strings.Join(strings.FieldsFunc(spaced.String(), isSeparator), "_"))
}

func startsWord(name string, i int) bool {
	before, here := name[i-1], name[i]
	switch {
	case isUpper(here) && isUpper(before):
		return i+1 < len(name) && isLower(name[i+1])
	case isUpper(here):
		return isLower(before) || isDigit(before)
	default:
		return isDigit(here) && (isLower(before) || isUpper(before))
	}
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// MachineName is the name of the struct that implements the speck in Rust.
func (s *Speck) MachineName() string { return strings.ReplaceAll(s.Name, "-", "_") + "Machine" }
