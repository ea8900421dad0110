package cli

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// outputFolder holds the files of one kind that commands write for their inputs. Each file
// bears a stamp, with a hash of its input's path and one of its own text. So a later run can
// replace or remove it, and leaves alone what is another input's, the user's own, or edited.
type outputFolder struct {
	dir, suffix string
	separator   string              // stands in a name for whatever cannot
	owned       map[string][]string // the names of unedited files, by the stamp of their input
}

// output is a file that is to be written. Its text holds [blankStamp] once.
type output struct {
	label string // any text
	text  []byte
}

const blankStamp = "lagrangia:000000000000:000000000000"

var stampPattern = regexp.MustCompile(`lagrangia:([0-9a-f]{12}):[0-9a-f]{12}`)

func shortHash(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }

func stamped(text []byte, owner string) []byte {
	return bytes.Replace(text, []byte(blankStamp), []byte("lagrangia:"+owner+":"+shortHash(text)), 1)
}

func openOutputFolder(dir, suffix, separator string) (*outputFolder, error) {
	f := &outputFolder{dir, suffix, separator, map[string][]string{}}
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !strings.HasSuffix(entry.Name(), suffix) {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(dir, entry.Name())) // one that cannot be read is not ours
		if stamp := stampPattern.FindSubmatch(text); stamp != nil {
			if owner := string(stamp[1]); bytes.Equal(text, stamped(bytes.Replace(text, stamp[0], []byte(blankStamp), 1), owner)) {
				f.owned[owner] = append(f.owned[owner], entry.Name())
			}
		}
	}
	return f, err
}

// relative gives a path as seen from the folder, which stays the same when a project moves.
func (f *outputFolder) relative(path string) string {
	dir, _ := filepath.Abs(f.dir) // without a working folder nothing could be written anyway
	path, _ = filepath.Abs(path)
	relative, _ := filepath.Rel(dir, path)
	return relative
}

// replace writes the files of one input, or of one part of it, removes its earlier ones, and gives the paths.
func (f *outputFolder) replace(input, part string, outputs []output) (paths []string, err error) {
	owner := shortHash([]byte(f.relative(input) + "\x00" + part))
	earlier := f.owned[owner]
	f.owned[owner] = nil
	for _, o := range outputs {
		if err := os.MkdirAll(f.dir, 0o777); err != nil {
			return nil, err
		}
		name := f.nameFor(o.label, owner, earlier)
		if err := writeFile(filepath.Join(f.dir, name), text(string(stamped(o.text, owner)))); err != nil {
			return nil, err
		}
		earlier = slices.DeleteFunc(earlier, func(old string) bool { return old == name })
		f.owned[owner], paths = append(f.owned[owner], name), append(paths, filepath.Join(f.dir, name))
	}
	for _, name := range earlier {
		err = errors.Join(err, os.Remove(filepath.Join(f.dir, name)))
	}
	return paths, err
}

// nameFor gives the label's own name if that is free, and otherwise one with a part of the input's stamp.
func (f *outputFolder) nameFor(label, owner string, replaceable []string) string {
	const longestName = 50 // characters of up to four bytes, within the limit of any file system
	base := fmt.Sprintf("%.*s", longestName, strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || string(r) == f.separator {
			return r
		}
		return '_'
	}, label))
	name := base + f.suffix
	for attempt := 1; ; attempt++ {
		if _, err := os.Lstat(filepath.Join(f.dir, name)); err != nil || slices.Contains(replaceable, name) {
			return name
		}
		if name = base + f.separator + owner[:6] + f.suffix; attempt > 1 {
			name = fmt.Sprint(base, f.separator, owner[:6], f.separator, attempt, f.suffix)
		}
	}
}

// stem is the name of a file without its folder and extension, or that of a crate's folder.
func stem(path string) string {
	if path == standardInput {
		return "stdin"
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = strings.TrimSuffix(absolute, "/Cargo.toml")
	}
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
