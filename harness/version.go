package harness

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"math/big"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/internal/kernel"
)

//go:embed ir speckdl rust verify
var trustedSources embed.FS

// VerifierVersion names the verifier's judgement, so that a stored verdict is not believed
// across a change. It is a hash of the sources that a verdict rests on, and of the version of Rust's grammar.
func VerifierVersion() int { return verifierVersion() }

var verifierVersion = sync.OnceValue(func() int {
	grammar := ""
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if strings.Contains(module.Path, "tree-sitter") {
				grammar += module.Path + " " + module.Version + "\n"
			}
		}
	}
	return versionOf(grammar, kernel.Sources, trustedSources)
})

func versionOf(grammar string, trees ...fs.FS) int {
	hash := sha256.New()
	fmt.Fprint(hash, grammar)
	for _, tree := range trees {
		// An embedded tree cannot fail to be read.
		_ = fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, _ error) error {
			if entry.Name() == "testdata" {
				return fs.SkipDir
			}
			if !entry.IsDir() && !strings.HasSuffix(path, "_test.go") {
				text, _ := fs.ReadFile(tree, path)
				fmt.Fprintf(hash, "%s %d\n%s", path, len(text), text)
			}
			return nil
		})
	}
	return int(new(big.Int).SetBytes(hash.Sum(nil)[:6]).Int64()) // 48 bits, which any reader of JSON keeps exactly
}
