package structure

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// Hash is 128 bits of a SHA-256 digest, the same in every process.
type Hash [16]byte

// Sum hashes bytes.
func Sum(data []byte) Hash {
	sum := sha256.Sum256(data)
	return Hash(sum[:len(Hash{})])
}

// String gives 32 hexadecimal digits.
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// MarshalText gives [Hash.String].
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// Encoding is a form's tree as bytes. A node is its kind, then its tokens and children in order, then endMark.
type Encoding []byte

const (
	tokenMark = 0xFE // before a length and so many bytes
	endMark   = 0xFF
)

// Pieces cuts an encoding before each function, so that files which share functions share pieces.
func (e Encoding) Pieces() [][]byte {
	var pieces [][]byte
	start := 0
	for i, b := range e {
		if b == byte(rust.FunctionItem) && i > start {
			pieces, start = append(pieces, e[start:i]), i
		}
	}
	return append(pieces, e[start:])
}

// rules names the rules of this package. Raise its number whenever they change, so that no old hash means a new form.
var rules = sync.OnceValue(func() Hash {
	text := "form 1"
	for kind := rust.None; kind <= rust.YieldExpression; kind++ {
		text += " " + kind.String()
	}
	return Sum([]byte(text))
})

// Form is a file's tree without its layout and its arbitrary names.
type Form struct {
	Hash     Hash
	Encoding Encoding // nil for text that is not Rust
	Nodes    int

	fields []string // the names that were numbered, in that order
	bodies []span   // of the functions, in order
}

type span struct{ start, end int }

// Of gives a file's form. Fields and helpers for which keep is true are not renamed; keep may be nil.
//
// The Text of a [rust.SyntaxError] has no tree, so it is hashed as the text that it is.
func Of(file *rust.File, keep func(name string) bool) *Form {
	salt := rules()
	if len(file.Root().Children()) == 0 && strings.TrimSpace(file.Source()) != "" {
		return &Form{Hash: Sum(append(append(salt[:], tokenMark), file.Source()...))}
	}
	w := newWriter(file.Root(), keep)
	w.run(salt[:])
	for i, body := range w.bodies {
		w.bodies[i] = span{body.start - len(salt), body.end - len(salt)}
	}
	return &Form{Hash: Sum(w.out), Encoding: w.out[len(salt):], Nodes: w.nodes, fields: w.fieldOrder, bodies: w.bodies}
}

// Layout is equal for two files that declare the same items with the same names
// for their fields, whatever the bodies of their functions do.
func (f *Form) Layout() Hash {
	data := make([]byte, 0, 1024)
	for _, name := range f.fields {
		data = appendToken(data, name)
	}
	from := 0
	for _, body := range f.bodies {
		data, from = append(data, f.Encoding[from:body.start]...), body.end
	}
	return Sum(append(data, f.Encoding[from:]...))
}

// Disguise gives what stands for a field's name in the form: its number, or the name itself.
func (f *Form) Disguise(field string) string {
	if i := slices.Index(f.fields, field); i >= 0 {
		return "#" + strconv.Itoa(i)
	}
	return field
}

// Reveal undoes [Form.Disguise], also that of another file with the same hash.
func (f *Form) Reveal(disguised string) string {
	var i uint
	if _, err := fmt.Sscanf(disguised, "#%d", &i); err == nil && i < uint(len(f.fields)) {
		return f.fields[i]
	}
	return disguised
}

func appendToken(out []byte, token string) []byte {
	return append(binary.AppendUvarint(append(out, tokenMark), uint64(len(token))), token...)
}
