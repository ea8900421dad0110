package evidence

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Format is the version of the files that this package writes. A file holds it as SQLite's user_version.
const Format = 1

// migrations[n] takes a file from format n to the next. An empty file has format 0.
var migrations = []string{`
	CREATE TABLE entries (
		id        INTEGER PRIMARY KEY,
		spec      BLOB NOT NULL,
		hash      BLOB NOT NULL,
		matchings TEXT NOT NULL,
		searching INTEGER NOT NULL,
		rank      INTEGER NOT NULL,
		finding   TEXT NOT NULL,    -- JSON
		nodes     INTEGER NOT NULL, -- of the tree, or 0 where none is kept
		pieces    BLOB NOT NULL,    -- the ids of the tree's pieces, eight bytes each
		UNIQUE (spec, hash, matchings, searching)
	) STRICT;
	CREATE INDEX failures ON entries (spec, nodes) WHERE nodes > 0;
	CREATE TABLE pieces (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
`}

// Why a file is refused.
var (
	ErrNotAStore = errors.New("it is not an evidence store")
	ErrNewer     = errors.New("it was written by a newer version of Lagrangia")
)

// applicationID marks a SQLite file as a store. It spells "Lagr".
const applicationID = 0x4c616772

// patience is how long to wait for another process to finish writing.
const patience = time.Minute

func admit(application uint32, format, newest int) error {
	switch {
	case application != applicationID || format < 1:
		return ErrNotAStore
	case format > newest:
		return fmt.Errorf("%w: its format is %d, and this version reads up to %d", ErrNewer, format, newest)
	default:
		return nil
	}
}

// opened lists the files that this process has open as stores. Closing any descriptor
// of such a file would release the locks that SQLite holds on it, so sniff must not open one.
var opened struct {
	sync.Mutex
	files []fs.FileInfo
}

// sniff refuses a file by its header. SQLite itself would first recover the file, and leave others beside it.
func sniff(path string, newest int) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return ErrNotAStore
	case info.Size() == 0 || slices.ContainsFunc(opened.files, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer f.Close()
	const magic, formatAt, applicationAt = "SQLite format 3\x00", 60, 68
	var header [100]byte
	if _, err := io.ReadFull(f, header[:]); err != nil || string(header[:len(magic)]) != magic {
		return ErrNotAStore
	}
	return admit(binary.BigEndian.Uint32(header[applicationAt:]), int(binary.BigEndian.Uint32(header[formatAt:])), newest)
}

// migrate brings a file up to date in one transaction, and puts it in write-ahead mode.
func migrate(db *sql.DB, steps []string) error {
	if format, err := formatOf(db, len(steps)); err != nil {
		return err
	} else if format < len(steps) {
		if err := transact(db, func(tx *sql.Tx) error { return upgrade(tx, steps) }); err != nil {
			return err
		}
		// The header must show the new format to an older program's sniff.
		if _, err := db.Exec("PRAGMA wal_checkpoint(FULL)"); err != nil {
			return err
		}
	}
	// Where two processes change the mode at once, SQLite fails one of them rather than have it wait.
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		_, err := db.Exec("PRAGMA journal_mode = WAL")
		if failure, ok := errors.AsType[*sqlite.Error](err); !ok || failure.Code()&0xff != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
}

func upgrade(tx *sql.Tx, steps []string) error {
	format, err := formatOf(tx, len(steps)) // another process may have been quicker
	if err != nil {
		return err
	}
	for _, step := range steps[format:] {
		if _, err := tx.Exec(step); err != nil {
			return err
		}
	}
	_, err = tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(steps)))
	return err
}

type querier interface {
	QueryRow(query string, args ...any) *sql.Row
}

func formatOf(db querier, newest int) (int, error) {
	var application, format, tables int
	const query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
	if err := db.QueryRow(query).Scan(&application, &format, &tables); err != nil || application == 0 && format == 0 && tables == 0 {
		return 0, err
	}
	return format, admit(uint32(application), format, newest)
}

func transact(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // err says more
		return err
	}
	return tx.Commit()
}
