package cli

import (
	"slices"
	"strings"
)

// expression is an argument of the claim command that may begin with a minus sign.
type expression string

// shield hides a leading minus from the flag parser. No real argument holds a NUL.
const shield = "\x00"

// UnmarshalText takes the shield off again.
func (e *expression) UnmarshalText(text []byte) error {
	*e = expression(strings.TrimPrefix(string(text), shield))
	return nil
}

// shieldExpressions marks the arguments of claim that look like flags but are
// relations, such as "-x = 0 - x".
func shieldExpressions(args []string) []string {
	start := slices.Index(args, "claim")
	if start < 0 {
		return args
	}
	shielded := slices.Clone(args)
	for i := start + 1; i < len(args); i++ {
		if isNegatedRelation(args[i]) {
			shielded[i] = shield + args[i]
		}
	}
	return shielded
}

func isNegatedRelation(arg string) bool {
	if !strings.HasPrefix(arg, "-") || !strings.ContainsAny(arg, "=<>") {
		return false
	}
	name, _, _ := strings.Cut(arg, "=")
	isLongFlag := strings.HasPrefix(name, "--") && len(name) > len("--x") &&
		strings.Trim(name, "-abcdefghijklmnopqrstuvwxyz0123456789") == ""
	return !isLongFlag
}
