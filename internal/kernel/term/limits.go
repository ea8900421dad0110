package term

import (
	"fmt"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// MaxTerms is how many terms one call of [Builder.Bounded] may build.
const MaxTerms = 500_000

// ErrTooMany says that [MaxTerms] was passed.
var ErrTooMany = fmt.Errorf("written out, it comes to more than %d terms", MaxTerms)

// Bounded runs build, and abandons it past [MaxTerms]. A few lines that double a
// list, or nest quantifiers, would otherwise take all memory. After an error the
// builder is of no further use.
func (b *Builder) Bounded(build func()) (err error) {
	b.ceiling = b.count + MaxTerms
	defer func() {
		if b.count == b.ceiling && recover() != nil {
			err = ErrTooMany
		}
		b.ceiling = 0
	}()
	build()
	return nil
}

// tooBulky says that an operation is not worth working out, since a number that
// is squared or a string that is doubled a few dozen times would take all memory.
func tooBulky(t *Term, x, y ir.Value) bool {
	const longestText, longestNumber = 1 << 16, 1 << 10
	if t.Op == OpJoin {
		return x.Bulk()+y.Bulk() > longestText
	}
	return (t.Op == OpMul || t.Sort == Real) && x.Bulk()+y.Bulk() > longestNumber
}
