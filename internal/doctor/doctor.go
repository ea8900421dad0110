// Package doctor finds out which of the outside programs that Lagrangia can use are
// installed and working. Each gets a small task of the kind that it does in earnest, the checkers confined.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"regexp"
	"sync"

	"github.com/lagrangia/lagrangia/internal/crosscheck"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// Tool is an outside program and what was found out about it.
type Tool struct {
	Name    string `json:"name"`
	Found   bool   `json:"found"`
	Version string `json:"version"`
	Path    string `json:"path,omitempty"`
	Problem string `json:"problem,omitempty"` // why a program that was found does not work
	Purpose string `json:"purpose"`
	Install string `json:"install"`

	confined bool
	try      trial
}

// Works reports whether the program was found and ran.
func (t Tool) Works() bool { return t.Found && t.Problem == "" }

func tools() []Tool {
	return []Tool{
		{Name: "z3", Purpose: "every verdict (required)", Install: smt.InstallZ3, try: tryZ3},
		{Name: "rustc", Purpose: "checking Rust, --oracle", Install: "see https://rustup.rs", try: tryRustc},
		{Name: "bwrap", Purpose: "confining outside programs", Install: sandbox.Install, try: tryBubblewrap},
		{Name: "prlimit", Purpose: "capping outside programs", Install: sandbox.Install, try: tryPrlimit},
		{Name: "cvc5", Purpose: "--cross-check, claim --all", Install: crosscheck.InstallCVC5, confined: true, try: tryCVC5},
		{Name: "eprover", Purpose: "claim --all", Install: "sudo apt-get install eprover", confined: true, try: tryE},
		{Name: "lean", Purpose: "claim --all, claim --ai-command", Install: "conda install -c conda-forge lean4", confined: true, try: tryLean},
		{Name: "vampire", Purpose: "claim --all", Install: "see https://github.com/vprover/vampire", confined: true, try: tryVampire},
		{Name: "carcara", Purpose: "claim --all, on cvc5's proofs", Install: "see https://github.com/ufmg-smite/carcara", confined: true, try: tryCarcara},
		{Name: "cargo", Purpose: "reading crates", Install: "see https://rustup.rs", try: tryCargo},
	}
}

// Examine looks at every tool. The z3 to look at is a path, or "" for the one on PATH.
func Examine(ctx context.Context, z3 string) []Tool {
	ctx, cancel := context.WithTimeout(ctx, 2*patience)
	defer cancel()
	list := tools()
	list[0].Path = z3
	var group sync.WaitGroup
	for i := range list {
		group.Go(func() { list[i].examine(ctx) })
	}
	group.Wait()
	return list
}

func (t *Tool) examine(ctx context.Context) {
	path, err := exec.LookPath(cmp.Or(t.Path, t.Name))
	if t.Path, t.Found = path, err == nil; !t.Found {
		return
	}
	run := sandbox.RunUnconfined
	if t.confined {
		run = sandbox.Run
	}
	banner, err := run(ctx, sandbox.Command{Program: t.Path, Args: []string{"--version"}})
	if err == nil && banner.ExitCode != 0 {
		err = errors.New(banner.Complaint())
	}
	t.Version = string(regexp.MustCompile(`\d+(\.\d+)+`).Find(banner.Stdout))
	if err == nil {
		err = t.try(ctx, t.Path)
	}
	switch {
	case t.confined && errors.Is(err, sandbox.ErrUnavailable):
		t.Problem = "it runs only under a Bubblewrap that starts"
	case err != nil:
		t.Problem = err.Error()
	}
}
