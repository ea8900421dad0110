// Package corpus holds the specs that the experiment runs on.
//
// They were written for this project as ordinary small designs, and are embedded
// in the program. In each of them every property holds and every action can fire.
package corpus

import (
	"embed"
	"fmt"
	"io/fs"
	"path"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
)

//go:embed specs
var files embed.FS

// Selection names a part of the corpus.
type Selection string

// The parts of the corpus.
const (
	Scalar    Selection = "scalar"    // specs over booleans, integers and enums
	Full      Selection = "full"      // those, then specs with collections, records and strings
	Protocols Selection = "protocols" // those, then distributed protocols, which take seconds to prove
)

// Spec is one embedded spec.
type Spec struct {
	Name   string // of its speck
	File   string // the name of its file, without a folder
	Source string
	Speck  *ir.Speck
}

// Specs parses a part of the corpus. The order is fixed, and each part starts with the one before it.
func Specs(selection Selection) ([]Spec, error) {
	switch selection {
	case Scalar:
		return read("scalar")
	case Full:
		return read("scalar", "collections")
	case Protocols:
		return read("scalar", "collections", "protocols")
	default:
		return nil, fmt.Errorf("unknown corpus %q: expected %s, %s or %s", selection, Scalar, Full, Protocols)
	}
}

func read(folders ...string) ([]Spec, error) {
	var specs []Spec
	for _, folder := range folders {
		names, err := fs.Glob(files, path.Join("specs", folder, "*.speckdl"))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			source, err := files.ReadFile(name)
			if err != nil {
				return nil, err
			}
			specks, err := speckdl.Parse(path.Base(name), source)
			if err != nil {
				return nil, err
			}
			specs = append(specs, Spec{Name: specks[0].Name, File: path.Base(name), Source: string(source), Speck: specks[0]})
		}
	}
	return specs, nil
}
