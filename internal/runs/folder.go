package runs

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Format is the version of the folders that this package writes. Those of format 1 hold runs of protocol 1,
// and those up to format 2 took their generated specs from templates.
const Format = 3

const (
	lockFile    = "lock"
	planFile    = "run.json"
	journalFile = "specs.jsonl"
	endFile     = "finished.json"
)

// What the command adds to the folder of a finished run.
const (
	PageFile         = "report.html"
	ReportFile       = "report.json"
	FalsifiersFolder = "falsifiers"
)

// Why a folder cannot be used.
var (
	ErrOccupied = errors.New("already holds a run")
	ErrLocked   = errors.New("is being written by another process")
	ErrNoRun    = errors.New("holds no run")
)

// header is the content of the plan file.
type header struct {
	Format int `json:"format"`
	Plan
}

// entry is a line of the journal.
type entry struct {
	Elapsed time.Duration      `json:"elapsed_ns"`
	Result  falsify.SpecResult `json:"result"`
}

// folder is the writer's hold on a run folder.
type folder struct {
	dir           string
	lock, journal *os.File
}

// Record writes the run to a folder that holds no other, and goes on doing so
// until [Run.Close]. It makes the folder if need be.
func (r *Run) Record(dir string) (err error) {
	if r.Plan.Settings.HasPlugins() {
		return errors.New("a folder cannot record a custom functional or plug-ins")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	f, err := lock(dir)
	if err != nil {
		return err
	}
	defer f.closeAfter(&err)
	for _, name := range []string{planFile, journalFile, endFile} {
		if _, err := os.Lstat(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
			return cmp.Or(err, fmt.Errorf("%s %w", dir, ErrOccupied))
		}
	}
	for _, name := range []string{PageFile, ReportFile, FalsifiersFolder, storeFile} {
		if _, err := os.Lstat(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
			return cmp.Or(err, fmt.Errorf("%s is in the way: a run writes its own, so move it or choose another --out", f.path(name)))
		}
	}
	if err := f.write(planFile, header{Format, r.Plan}); err != nil {
		return err
	}
	if err := f.openJournal(0); err != nil {
		return err
	}
	entries := lists.Map(r.results, func(result falsify.SpecResult) entry { return entry{r.elapsed, result} })
	if err := f.append(entries...); err != nil {
		return err
	}
	if r.end != nil {
		if err := f.write(endFile, r.end); err != nil {
			return err
		}
	}
	r.folder, r.stored = f, true
	return nil
}

// Resume takes up the run in a folder, and records it there until [Run.Close].
// It refuses, naming each difference, unless that run has the given plan.
func Resume(dir string, plan Plan) (run *Run, err error) {
	recorded, err := ReadPlan(dir)
	if err != nil {
		return nil, err
	}
	if differences := recorded.Differences(plan); len(differences) > 0 {
		return nil, fmt.Errorf("cannot resume %s with different settings:%s", dir, spell(differences, "then", "now"))
	}
	f, err := lock(dir)
	if err != nil {
		return nil, err
	}
	defer f.closeAfter(&err)
	run, length, err := read(dir)
	if err != nil {
		return nil, err
	}
	if err := f.openJournal(length); err != nil {
		return nil, err
	}
	run.folder = f
	return run, nil
}

// Close lets go of the run's folder, if it has one.
func (r *Run) Close() {
	if r.folder != nil {
		r.folder.close()
		r.folder = nil
	}
}

// lock takes a folder for writing. The system releases it when the process ends, however it ends.
func lock(dir string) (*folder, error) {
	f := &folder{dir: dir}
	var err error
	if f.lock, err = os.OpenFile(f.path(lockFile), os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	if err := unix.Flock(int(f.lock.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		f.close()
		if errors.Is(err, unix.EWOULDBLOCK) {
			return nil, fmt.Errorf("%s %w", dir, ErrLocked)
		}
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	}
	return f, nil
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// close reports nothing, since every write has been synced.
func (f *folder) close() {
	if f.journal != nil {
		f.journal.Close()
	}
	f.lock.Close()
}

func (f *folder) closeAfter(err *error) {
	if *err != nil {
		f.close()
	}
}

func (f *folder) write(name string, content any) error {
	data, err := json.MarshalIndent(content, "", "  ")
	if err != nil {
		return err
	}
	return renameio.WriteFile(f.path(name), append(data, '\n'), 0o666, renameio.WithTempDir(f.dir))
}

// openJournal keeps the first length bytes, which are the whole lines.
func (f *folder) openJournal(length int64) (err error) {
	if f.journal, err = os.OpenFile(f.path(journalFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err != nil {
		return err
	}
	return f.journal.Truncate(length)
}

func (f *folder) append(entries ...entry) error {
	encoder := json.NewEncoder(f.journal)
	for _, e := range entries {
		if err := encoder.Encode(e); err != nil {
			return err
		}
	}
	return f.journal.Sync()
}
