package runs

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards is the greatest number of shards in a run.
const MaxShards = 100_000

// Shard is a share of a run's specs: those whose index leaves the remainder
// Index when divided by Count. Dealing them in turn gives every shard specs of every size.
type Shard struct{ Index, Count int }

// Whole is the shard that holds every spec.
func Whole() Shard { return Shard{Index: 0, Count: 1} }

// String gives "K/N".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// MarshalText gives "K/N".
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "K/N".
func (s *Shard) UnmarshalText(text []byte) error {
	left, right, _ := strings.Cut(string(text), "/")
	index, indexErr := strconv.Atoi(left)
	count, countErr := strconv.Atoi(right)
	if indexErr != nil || countErr != nil {
		return fmt.Errorf("%q is not a shard: want K/N, as in 0/4", text)
	}
	*s = Shard{Index: index, Count: count}
	return s.validate()
}

func (s Shard) validate() error {
	if s.Index < 0 || s.Index >= s.Count || s.Count > MaxShards {
		return fmt.Errorf("there is no shard %s: K counts from 0 to N-1, and N is at most %d", s, MaxShards)
	}
	return nil
}

func (s Shard) holds(index int) bool { return index%s.Count == s.Index }

// size counts the shard's specs among so many.
func (s Shard) size(specs int) int {
	if specs <= s.Index {
		return 0
	}
	return (specs-s.Index-1)/s.Count + 1
}
