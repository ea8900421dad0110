package cli

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```(console|sh)\n(.*?)^ *```$")
	shellWord   = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)
	invocation  = regexp.MustCompile(`(?m)^\s*(?:\S*bin/)?lagrangia (.*)$`)
)

// TestDocs holds the manual to the program. The commands of a page's "console"
// blocks are run in turn, in a folder that holds the examples, and must print the
// lines shown, in that order; "..." stands for any text. Commands in "sh" blocks,
// which take too long or need the reader's own files, must at least parse.
func TestDocs(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	readme, _ := filepath.Glob("../../README.md")
	for _, page := range append(readme, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")); err != nil {
				t.Fatal(err)
			}
			for _, block := range fencedBlock.FindAllStringSubmatch(string(content), -1) {
				body := strings.ReplaceAll(block[2], "\\\n", "")
				if block[1] == "sh" {
					parseInvocations(t, body)
					continue
				}
				for _, exchange := range strings.Split("\n"+body, "\n$ ")[1:] {
					command, shown, _ := strings.Cut(exchange, "\n")
					runShown(t, dir, command, shown)
				}
			}
		})
	}
}

func runShown(t *testing.T, dir, command, shown string) {
	t.Helper()
	shell := exec.CommandContext(t.Context(), "sh", "-c", command)
	shell.Dir = dir
	output, err := shell.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		switch ExitCode(exit.ExitCode()) {
		case ExitFinding, ExitUndecided:
			err = nil
		case ExitFault:
			if strings.Contains(shown, "lagrangia: ") {
				err = nil
			}
		}
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	// A column's width follows from rows that a page may leave out.
	squeezed := regexp.MustCompile(`[ ─]+`)
	rest := squeezed.ReplaceAllString(string(output), " ")
	for line := range strings.Lines(shown) {
		pattern := regexp.QuoteMeta(strings.TrimSpace(squeezed.ReplaceAllString(line, " ")))
		if pattern == "" || pattern == `\.\.\.` {
			continue
		}
		found := regexp.MustCompile(`(?m)^ ?` + strings.ReplaceAll(pattern, `\.\.\.`, ".*") + ` ?$`).FindStringIndex(rest)
		if found == nil {
			t.Errorf("%s does not print\n%s\nbut\n%s", command, line, output)
			return
		}
		rest = rest[found[1]:]
	}
}

// parseInvocations parses each lagrangia command of a script, and counts them.
func parseInvocations(t *testing.T, script string) int {
	t.Helper()
	lines := invocation.FindAllStringSubmatch(script, -1)
	for _, line := range lines {
		var args []string
		for _, word := range shellWord.FindAllString(line[1], -1) {
			if strings.ContainsAny(word[:1], "|>#&;") || strings.HasPrefix(word, "2>") {
				break
			}
			args = append(args, strings.NewReplacer(`'`, "", `"`, "").Replace(word))
		}
		if _, err := parse(args, &environment{stdout: io.Discard, stderr: io.Discard}); err != nil {
			t.Errorf("lagrangia %s: %v", line[1], err)
		}
	}
	return len(lines)
}

func TestEveryHelpHasExamplesAndFits(t *testing.T) {
	lines := [][]string{{"--help"}}
	for field := range reflect.TypeFor[grammar]().Fields() {
		if _, isCommand := field.Tag.Lookup("cmd"); isCommand {
			lines = append(lines, []string{strings.ToLower(field.Name), "--help"})
		}
	}
	for _, args := range lines {
		var help strings.Builder
		if code := Main(args, &help, io.Discard); code != ExitOK {
			t.Errorf("%v: exit code %d", args, code)
		}
		_, examples, _ := strings.Cut(help.String(), "Examples:")
		if parseInvocations(t, examples) == 0 {
			t.Errorf("%v shows no example", args)
		}
		for line := range strings.SplitSeq(help.String(), "\n") {
			if len([]rune(line)) > 80 {
				t.Errorf("%v: a line is too long:\n%s", args, line)
			}
		}
	}
}
