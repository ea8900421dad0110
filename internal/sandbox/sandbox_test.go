package sandbox_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/internal/sandbox"
)

func shell(script string, args ...string) sandbox.Command {
	return sandbox.Command{Program: "bash", Args: append([]string{"-c", script, "bash"}, args...)}
}

func run(t *testing.T, command sandbox.Command) sandbox.Result {
	t.Helper()
	result, err := sandbox.Run(t.Context(), command)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestStreamsArgumentsAndExitCodePassThrough(t *testing.T) {
	command := shell(`cat; echo "$1" >&2; exit 7`, `a b; $(c) "d"`)
	command.Stdin = strings.NewReader("héllo")
	got := run(t, command)
	if string(got.Stdout) != "héllo" || string(got.Stderr) != "a b; $(c) \"d\"\n" || got.ExitCode != 7 {
		t.Errorf("got %q, %q, exit code %d", got.Stdout, got.Stderr, got.ExitCode)
	}
}

func TestOnlyScratchIsWritable(t *testing.T) {
	scratch, shown, hidden := t.TempDir(), t.TempDir(), t.TempDir()
	write(t, filepath.Join(shown, "file"), "shown")
	write(t, filepath.Join(hidden, "file"), "hidden")
	command := shell(`cat "$1/file" "$2/file"; for folder in . "$1" "$2"; do echo > "$folder/new"; done`, shown, hidden)
	command.Scratch, command.ReadOnly = scratch, []string{shown}
	if got := run(t, command); string(got.Stdout) != "shown" {
		t.Errorf("read %q, want only the file that was named", got.Stdout)
	}
	for folder, want := range map[string]bool{scratch: true, shown: false, hidden: false} {
		if _, err := os.Stat(filepath.Join(folder, "new")); (err == nil) != want {
			t.Errorf("written in %s: %v, want %v", folder, err == nil, want)
		}
	}
}

func TestAProgramInTheHomeFolderDoesNotRevealIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	for _, folder := range []string{"bin", "lib"} {
		if err := os.Mkdir(filepath.Join(home, folder), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	program := write(t, filepath.Join(home, "bin", "list"), "#!/bin/sh\nls \"$1\"\n")
	if got := run(t, sandbox.Command{Program: program, Args: []string{home}}); string(got.Stdout) != "bin\n" {
		t.Errorf("the program saw %q", got.Stdout)
	}
}

func TestEnvironmentIsClean(t *testing.T) {
	t.Setenv("LAGRANGIA_OUTSIDE", "leaked")
	command := shell(`echo "$LAGRANGIA_OUTSIDE/$GIVEN/$HOME"`)
	command.Env = []string{"GIVEN=yes"}
	if got := run(t, command); string(got.Stdout) != "/yes//tmp\n" {
		t.Errorf("got %q", got.Stdout)
	}
}

func TestNoNetwork(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	connect := fmt.Sprintf("exec 3<>/dev/tcp/127.0.0.1/%d", listener.Addr().(*net.TCPAddr).Port)
	if err := exec.Command("bash", "-c", connect).Run(); err != nil {
		t.Fatalf("the listener is out of reach even without the sandbox: %v", err)
	}
	if run(t, shell(connect)).ExitCode == 0 {
		t.Error("a confined program reached the test's listener")
	}
}

func TestLimits(t *testing.T) {
	for name, test := range map[string]struct {
		script string
		limits sandbox.Limits
		want   error
	}{
		"time":      {"sleep 60 & sleep 60", sandbox.Limits{Time: 200 * time.Millisecond}, sandbox.ErrTimeout},
		"output":    {"yes", sandbox.Limits{Output: 1000}, sandbox.ErrOutput},
		"errors":    {"yes >&2", sandbox.Limits{Output: 1000}, sandbox.ErrOutput},
		"file size": {"head -c 100000 /dev/zero > big", sandbox.Limits{FileSize: 8192}, nil},
		"memory":    {"dd if=/dev/zero of=/dev/null bs=200M count=1", sandbox.Limits{Memory: 100 << 20}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			command := shell(test.script)
			command.Limits, command.Scratch = test.limits, t.TempDir()
			got, err := sandbox.Run(t.Context(), command)
			if !errors.Is(err, test.want) || got.ExitCode == 0 || len(got.Stdout) > 1000 {
				t.Errorf("error %v, exit code %d, %d bytes; want %v and a failure", err, got.ExitCode, len(got.Stdout), test.want)
			}
		})
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if _, err := sandbox.Run(ctx, shell("sleep 60")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNothingRunsWithoutConfinement(t *testing.T) {
	system := os.Getenv("PATH")
	for _, broken := range []string{"bwrap", "prlimit", "both missing"} {
		t.Run(broken, func(t *testing.T) {
			tools, scratch := t.TempDir(), t.TempDir()
			write(t, filepath.Join(tools, broken), "#!/bin/sh\necho not permitted >&2\nexit 1\n")
			t.Setenv("PATH", tools+":"+system)
			if broken == "both missing" {
				t.Setenv("PATH", tools)
			}
			_, err := sandbox.Run(t.Context(), sandbox.Command{Program: "/bin/sh", Args: []string{"-c", ": > ran"}, Scratch: scratch})
			if left, _ := os.ReadDir(scratch); !errors.Is(err, sandbox.ErrUnavailable) || len(left) > 0 {
				t.Errorf("error %v, files %v", err, left)
			}
		})
	}
}

func TestMissingProgram(t *testing.T) {
	if _, err := sandbox.Run(t.Context(), sandbox.Command{Program: "no-such-program"}); !errors.Is(err, sandbox.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}
