package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output inside the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"lagrangia": func() { os.Exit(int(Main(os.Args[1:], os.Stdout, os.Stderr))) },
	})
}

// TestScript runs testdata/script/*.txtar. Beside testscript's own commands there are
//
//	exits CODE PROGRAM ARG...    run a program and expect that exit code
//	json FILE PATH REGEXP        the value at PATH (as in results.0.verdict, or results.length) matches whole
//
// and $EXAMPLES is the project's examples folder, and $FORMAT1 a run of protocol 1.
func TestScript(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": jsonMatches},
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("FORMAT1", filepath.Join(examples, "../internal/runs/testdata/format1"))
			env.Setenv("HOME", os.Getenv("HOME")) // rustup finds its toolchains there
			for _, name := range []string{"LAGRANGIA_Z3", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"} {
				if value, ok := os.LookupEnv(name); ok {
					env.Setenv(name, value)
				}
			}
			return nil
		},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func jsonMatches(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: json FILE PATH REGEXP")
	}
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &value))
	for key := range strings.SplitSeq(args[1], ".") {
		var err error
		value, err = jsonPart(value, key)
		ts.Check(err)
	}
	text, isString := value.(string)
	if !isString {
		encoded, err := json.Marshal(value)
		ts.Check(err)
		text = string(encoded)
	}
	matched, err := regexp.MatchString("^(?s:"+args[2]+")$", text)
	ts.Check(err)
	if matched == negated {
		ts.Fatalf("%s is %s", args[1], text)
	}
}

func jsonPart(value any, key string) (any, error) {
	switch value := value.(type) {
	case map[string]any:
		if part, ok := value[key]; ok {
			return part, nil
		}
	case []any:
		if key == "length" {
			return len(value), nil
		}
		if i, err := strconv.Atoi(key); err == nil && i < len(value) {
			return value[i], nil
		}
	}
	return nil, fmt.Errorf("no %q in %v", key, value)
}
