// Planted breaks the prover and the kernel on purpose, one fault at a time, and says what comes of it.
// No fault in the prover may lead to a false verdict, and the tests should notice a fault in the kernel.
//
//	go run ./internal/planted [PATTERN]
//
// It runs from the root of the repository and changes no file there.
package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed faults.txtar
var archive []byte

// fault replaces a piece of a source file.
type fault struct{ path, what, old, replacement string }

func faults() (all []fault) {
	for _, entry := range txtar.Parse(archive).Files {
		var f fault
		f.path, f.what, _ = strings.Cut(entry.Name, ": ")
		f.old, f.replacement, _ = strings.Cut(strings.TrimSuffix(string(entry.Data), "\n"), "\n=>\n")
		all = append(all, f)
	}
	return all
}

func (f fault) isInProver() bool { return strings.HasPrefix(f.path, "internal/prover/") }

// plantedIn gives the text of the fault's file, with the fault.
func (f fault) plantedIn(root string) (string, error) {
	source, err := os.ReadFile(filepath.Join(root, f.path))
	if count := strings.Count(string(source), f.old); err == nil && count != 1 {
		err = fmt.Errorf("%s has %q %d times, not once", f.path, f.old, count)
	}
	return strings.Replace(string(source), f.old, f.replacement, 1), err
}

// overlay writes into a folder the file with which the go command builds the fault in.
func (f fault) overlay(folder string) (path string, err error) {
	text, err := f.plantedIn(".")
	if err != nil {
		return "", err
	}
	planted, path := filepath.Join(folder, "planted.go"), filepath.Join(folder, "overlay.json")
	index, err := json.Marshal(map[string]map[string]string{"Replace": {f.path: planted}})
	return path, errors.Join(err, os.WriteFile(planted, []byte(text), 0o600), os.WriteFile(path, index, 0o600))
}

func test(overlay string, arguments ...string) (output string, passed bool, err error) {
	bytes, err := exec.Command("go", append([]string{"test", "-vet=off", "-count=1", "-failfast", "-overlay", overlay}, arguments...)...).CombinedOutput()
	if output = string(bytes); strings.Contains(output, "[build failed]") || strings.Contains(output, "[setup failed]") {
		return "", false, errors.New(output)
	}
	return output, err == nil, nil
}

var (
	withheld = regexp.MustCompile(`\d+ verdicts withheld`)
	failed   = regexp.MustCompile(`--- FAIL: (\w+)`)
)

// try reports whether the outcome of a fault is the one wanted, and what it was.
func (f fault) try(folder string) (good bool, outcome string, err error) {
	overlay, err := f.overlay(folder)
	if err != nil {
		return false, "", err
	}
	if f.isInProver() {
		output, passed, err := test(overlay, "./harness/verify", "-v", "-run", "TestNothingFalseIsReported", "-may-withhold")
		if !passed {
			return false, "a false verdict or a crash\n" + output, err
		}
		return true, withheld.FindString(output), err
	}
	packages := []string{filepath.Dir(f.path), "harness/verify"}
	if strings.Contains(f.path, "/system/") || strings.Contains(f.path, "/explicit/") {
		packages = slices.Insert(packages, 1, "internal/kernel/certificate")
	}
	for _, pkg := range packages {
		if output, passed, err := test(overlay, "./"+pkg); !passed {
			return true, "caught in " + pkg + " " + strings.TrimPrefix(failed.FindString(output), "--- FAIL: "), err
		}
	}
	return false, "NOT CAUGHT", nil
}

func run(pattern string) error {
	chosen, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "lagrangia-planted")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	tried, well := map[bool]int{}, map[bool]int{} // by whether the fault is in the prover
	for _, f := range faults() {
		if !chosen.MatchString(f.path + ": " + f.what) {
			continue
		}
		good, outcome, err := f.try(folder)
		if err != nil {
			return err
		}
		fmt.Printf("%s: %s: %s\n", f.path, f.what, outcome)
		if tried[f.isInProver()]++; good {
			well[f.isInProver()]++
		}
	}
	fmt.Printf("prover: no false verdict with %d of %d faults\nkernel: %d of %d faults caught\n", well[true], tried[true], well[false], tried[false])
	if well[true] < tried[true] || well[false] < tried[false] {
		return errors.New("not every fault had the outcome wanted")
	}
	return nil
}

func main() {
	log.SetFlags(0)
	if err := run(strings.Join(os.Args[1:], "|")); err != nil {
		log.Fatal(err)
	}
}
