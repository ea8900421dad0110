package sandbox

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// confined is printed from inside, once every limit is in place. It tells a failure
// of Bubblewrap or prlimit from a failure of the program, whose exit codes look alike.
const confined = "confined\n"

// systemPaths hold what any program needs to load, and what a linker needs to be found.
const systemPaths = "/usr /bin /sbin /lib /lib32 /lib64 /etc/alternatives /etc/ld.so.cache"

// commandLine runs a command under its limits, and in the sandbox if it is to be confined.
func commandLine(command Command, confine bool) ([]string, error) {
	program, err := locate(command.Program)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotFound, err)
	}
	bwrap, missing := locate("bwrap")
	prlimit, err := locate("prlimit")
	if confine {
		err = cmp.Or(missing, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w; install it with `%s`", ErrUnavailable, err, Install)
	}
	if !confine {
		return capped(prlimit, program, command), nil
	}
	argv := []string{bwrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"}
	if limitsTmpfs(bwrap) {
		argv = append(argv, "--size", strconv.FormatInt(command.Limits.FileSize, 10))
	}
	argv = append(argv, "--tmpfs", "/tmp")
	for path := range strings.FieldsSeq(systemPaths) {
		argv = append(argv, "--ro-bind-try", path, path)
	}
	for _, path := range append(installation(program), installation(prlimit)...) {
		if !strings.HasPrefix(path, "/usr/") {
			argv = append(argv, "--ro-bind-try", path, path)
		}
	}
	for _, path := range command.ReadOnly {
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		argv = append(argv, "--ro-bind", path, path)
	}
	folder := "/tmp"
	if command.Scratch != "" {
		if folder, err = filepath.Abs(command.Scratch); err != nil {
			return nil, err
		}
		argv = append(argv, "--bind", folder, folder)
	}
	argv = append(argv, "--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", cmp.Or(command.Dir, folder), "--")
	return append(argv, capped(prlimit, program, command)...), nil
}

func capped(prlimit, program string, command Command) []string {
	limits := command.Limits
	// The clock ends a run first; this is for a program that outlives a frozen parent.
	cpuSeconds := (int(limits.Time/time.Second) + 2) * runtime.NumCPU()
	return append([]string{
		prlimit, "--core=0", "--as=" + lowered(syscall.RLIMIT_AS, limits.Memory),
		"--fsize=" + lowered(syscall.RLIMIT_FSIZE, limits.FileSize), "--cpu=" + lowered(syscall.RLIMIT_CPU, int64(cpuSeconds)), "--",
		"/bin/sh", "-c", `printf %s "$0" && exec "$@"`, confined, program,
	}, command.Args...)
}

// knowsSize holds the answers of limitsTmpfs, by path.
var knowsSize sync.Map

// limitsTmpfs reports whether a Bubblewrap has --size. That of Ubuntu 22.04 has not.
func limitsTmpfs(bwrap string) bool {
	known, asked := knowsSize.Load(bwrap)
	if !asked {
		help, _ := exec.Command(bwrap, "--help").CombinedOutput() // a broken one fails again in earnest
		known = bytes.Contains(help, []byte("--size"))
		knowsSize.Store(bwrap, known)
	}
	return known.(bool)
}

// remedy says what to do about a Bubblewrap that did not start, going by what it said.
func remedy(complaint string) string {
	if !strings.Contains(complaint, "Permission denied") && !strings.Contains(complaint, "not permitted") && !strings.Contains(complaint, "namespace") {
		return ""
	}
	return "\nBubblewrap needs user namespaces. On Ubuntu 24.04, allow them with\n" +
		"  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap\n" +
		"  sudo apparmor_parser -r /etc/apparmor.d/bwrap\n" +
		"In a container, its runtime must allow them."
}

// lowered is a limit for prlimit, or the one that this program is under if that is lower: none can be raised.
func lowered(resource int, limit int64) string {
	inherited := syscall.Rlimit{Cur: uint64(limit)}
	_ = syscall.Getrlimit(resource, &inherited) // it fails only for a resource that does not exist
	return strconv.FormatUint(min(uint64(limit), inherited.Cur), 10)
}

// locate finds the file that a program's name or path stands for, through any links.
func locate(program string) (string, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return "", err
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// installation lists a program's file and the libraries that were installed with it.
func installation(program string) []string {
	bin := filepath.Dir(program)
	prefix := filepath.Dir(bin)
	if home, _ := os.UserHomeDir(); filepath.Base(bin) != "bin" || prefix == home {
		return []string{program}
	}
	return []string{program, filepath.Join(prefix, "lib")}
}
