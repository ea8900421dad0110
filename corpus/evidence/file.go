package evidence

import (
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
)

// file holds entries in SQLite. It is used by one goroutine at a time.
type file struct {
	path string
	info fs.FileInfo
	db   *sql.DB

	lookup, failures, piece, putEntry, putPiece *sql.Stmt
	// pieces holds some of those that are in the file, by their ids.
	pieces      map[int64][]byte
	piecesBytes int
}

const (
	keyColumns = "spec, hash, matchings, searching"
	// maxPiecesBytes bounds the pieces that are held. A full map starts afresh.
	maxPiecesBytes = 16 << 20
	idSize         = 8
)

func openFile(path string, steps []string) (_ *file, err error) {
	f := &file{path: path, pieces: map[int64][]byte{}}
	defer f.explain(&err)
	opened.Lock()
	defer opened.Unlock()
	if err := sniff(path, len(steps)); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Dir(absolute)); err != nil {
		return nil, errors.New("its folder does not exist")
	}
	settings := url.Values{"_txlock": {"immediate"}, "_pragma": {
		fmt.Sprintf("busy_timeout(%d)", patience.Milliseconds()), "synchronous(NORMAL)", "cache_size(-65536)", "wal_autocheckpoint(16384)",
	}}
	readOnly := isReadOnly(absolute)
	if readOnly {
		// SQLite would make files beside it, as read-only as itself, and they would stop the next writer.
		settings.Set("mode", "ro")
		if _, err := os.Stat(absolute + "-wal"); err == nil {
			settings.Set("readonly_shm", "1")
		} else {
			settings.Set("immutable", "1")
		}
	}
	if f.db, err = sql.Open("sqlite", (&url.URL{Scheme: "file", Path: absolute, RawQuery: settings.Encode()}).String()); err != nil {
		return nil, err
	}
	f.db.SetMaxOpenConns(1)
	if !readOnly {
		err = migrate(f.db, steps)
	}
	if err == nil {
		err = f.prepare()
	}
	if err == nil {
		f.info, err = os.Stat(path)
	}
	if err != nil {
		return nil, errors.Join(err, f.db.Close())
	}
	opened.files = append(opened.files, f.info)
	return f, nil
}

// isReadOnly reports whether a file exists and cannot be written, or its journal cannot be made.
func isReadOnly(path string) bool {
	return unix.Access(path, unix.F_OK) == nil && (unix.Access(path, unix.W_OK) != nil || unix.Access(filepath.Dir(path), unix.W_OK) != nil)
}

func (f *file) prepare() (err error) {
	prepare := func(query string) (statement *sql.Stmt) {
		if err == nil {
			statement, err = f.db.Prepare(query)
		}
		return statement
	}
	f.lookup = prepare("SELECT matchings, searching, finding FROM entries WHERE spec = ? AND hash = ? ORDER BY matchings, searching")
	f.failures = prepare("SELECT id, hash, pieces FROM entries INDEXED BY failures WHERE spec = ? AND nodes = ? AND nodes > 0 AND id > ? ORDER BY id")
	f.piece = prepare("SELECT bytes FROM pieces WHERE id = ?")
	f.putPiece = prepare("INSERT OR IGNORE INTO pieces VALUES (?, ?)")
	f.putEntry = prepare("INSERT INTO entries (" + keyColumns + `, rank, finding, nodes, pieces) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET rank = excluded.rank, finding = excluded.finding, nodes = excluded.nodes, pieces = excluded.pieces
		WHERE (excluded.rank, excluded.finding) > (rank, finding)`)
	return err
}

func (f *file) explain(err *error) {
	if *err != nil {
		*err = fmt.Errorf("cannot use %s: %w", f.path, *err)
	}
}

func (f *file) close() (err error) {
	defer f.explain(&err)
	opened.Lock()
	defer opened.Unlock()
	if i := slices.Index(opened.files, f.info); i >= 0 {
		opened.files = slices.Delete(opened.files, i, i+1)
	}
	return f.db.Close()
}

func (f *file) hold(id int64, piece []byte) {
	if f.piecesBytes += len(piece); f.piecesBytes > maxPiecesBytes {
		f.pieces, f.piecesBytes = map[int64][]byte{}, len(piece)
	}
	f.pieces[id] = piece
}

// put joins entries to those held, all or none.
func (f *file) put(entries []Entry) (err error) {
	defer f.explain(&err)
	err = transact(f.db, func(tx *sql.Tx) error {
		putEntry, putPiece := tx.Stmt(f.putEntry), tx.Stmt(f.putPiece)
		for _, e := range entries {
			ids, err := f.putPieces(putPiece, e.Tree)
			if err != nil {
				return err
			}
			if _, err := putEntry.Exec(e.Spec[:], e.Hash[:], e.Matchings, e.Searching, e.rank(), string(e.text()), e.Tree.Nodes, ids); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		clear(f.pieces) // some never reached the file
	}
	return err
}

func (f *file) putPieces(putPiece *sql.Stmt, tree Tree) (ids []byte, err error) {
	if ids = []byte{}; tree.Nodes == 0 {
		return ids, nil
	}
	for _, piece := range tree.Encoding.Pieces() {
		sum := structure.Sum(piece)
		ids = append(ids, sum[:idSize]...)
		if id := idOf(sum[:]); f.pieces[id] == nil {
			if _, err := putPiece.Exec(id, piece); err != nil {
				return nil, err
			}
			f.hold(id, slices.Clone(piece))
		}
	}
	return ids, nil
}

func idOf(bytes []byte) int64 { return int64(binary.BigEndian.Uint64(bytes)) }

var errDamaged = errors.New("an entry is damaged")

func (f *file) encodingOf(ids []byte) (encoding structure.Encoding, err error) {
	if len(ids)%idSize != 0 {
		return nil, errDamaged
	}
	for bytes := range slices.Chunk(ids, idSize) {
		id := idOf(bytes)
		piece := f.pieces[id]
		if piece == nil {
			if err := f.piece.QueryRow(id).Scan(&piece); err != nil {
				return nil, fmt.Errorf("%w: %w", errDamaged, err)
			}
			f.hold(id, piece)
		}
		encoding = append(encoding, piece...)
	}
	return encoding, nil
}

// hashColumn and findingColumn check what they scan.
type (
	hashColumn    structure.Hash
	findingColumn Finding
)

func (h *hashColumn) Scan(value any) error {
	bytes, _ := value.([]byte)
	if copy(h[:], bytes); len(bytes) != len(h) {
		return errDamaged
	}
	return nil
}

func (f *findingColumn) Scan(value any) error {
	if text, _ := value.(string); json.Unmarshal([]byte(text), f) != nil || Finding(*f).validate() != nil {
		return errDamaged
	}
	return nil
}

// eachRow reads all rows, and so frees the one connection for the next query.
func eachRow(rows *sql.Rows, err error, scan func() error) error {
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (f *file) withHash(spec, hash structure.Hash) (entries []Entry, err error) {
	defer f.explain(&err)
	rows, err := f.lookup.Query(spec[:], hash[:])
	err = eachRow(rows, err, func() error {
		entries = append(entries, Entry{Key: Key{Spec: spec, Hash: hash}})
		e := &entries[len(entries)-1]
		return rows.Scan(&e.Matchings, &e.Searching, (*findingColumn)(&e.Finding))
	})
	return entries, err
}

func (f *file) failuresAfter(spec structure.Hash, nodes int, mark int64) (failures []failure, _ int64, err error) {
	defer f.explain(&err)
	var ids [][]byte
	rows, err := f.failures.Query(spec[:], nodes, mark)
	err = eachRow(rows, err, func() error {
		failures, ids = append(failures, failure{}), append(ids, nil)
		return rows.Scan(&mark, (*hashColumn)(&failures[len(ids)-1].hash), &ids[len(ids)-1])
	})
	for i := 0; i < len(ids) && err == nil; i++ {
		failures[i].encoding, err = f.encodingOf(ids[i])
	}
	return failures, mark, err
}

// after gives the next entries in the order of their keys, or the first for nil. At the end it gives none.
func (f *file) after(key *Key) (entries []Entry, err error) {
	defer f.explain(&err)
	bound := []any{[]byte{}, []byte{}, "", false} // below every key
	if key != nil {
		bound = []any{key.Spec[:], key.Hash[:], key.Matchings, key.Searching}
	}
	var ids [][]byte
	rows, err := f.db.Query(fmt.Sprintf("SELECT %[1]s, finding, nodes, pieces FROM entries WHERE (%[1]s) > (?, ?, ?, ?) ORDER BY %[1]s LIMIT %d",
		keyColumns, batchSize), bound...)
	err = eachRow(rows, err, func() error {
		entries, ids = append(entries, Entry{}), append(ids, nil)
		e := &entries[len(ids)-1]
		return rows.Scan((*hashColumn)(&e.Spec), (*hashColumn)(&e.Hash), &e.Matchings, &e.Searching, (*findingColumn)(&e.Finding),
			&e.Tree.Nodes, &ids[len(ids)-1])
	})
	for i := 0; i < len(ids) && err == nil; i++ {
		entries[i].Tree.Encoding, err = f.encodingOf(ids[i])
	}
	return entries, err
}
