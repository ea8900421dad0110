// Package rapidenv is imported for its effect. It hides from the command the variables that set up rapid
// for someone's tests. rapid reads them as it is initialised, and panics at a value that it cannot parse.
//
// Go initialises packages in the order of their import paths, once their own imports are ready. So this
// one comes before pgregory.net/rapid for as long as it imports nothing that rapid does not.
package rapidenv

import (
	"os"
	"strings"
)

func init() {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "RAPID_") {
			_ = os.Unsetenv(name) // it cannot fail on Linux
		}
	}
}
