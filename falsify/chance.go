package falsify

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"strconv"
)

// chance is a node in the tree of random streams that descends from a run's seed.
// Each purpose has a stream of its own, so no part's draws can shift another's.
type chance [sha256.Size]byte

func chanceOf(seed uint64) chance { return chance{}.of(strconv.FormatUint(seed, 10)) }

func (c chance) of(purpose string) chance { return sha256.Sum256(append(c[:], purpose...)) }

func (c chance) at(index int) chance { return c.of(strconv.Itoa(index)) }

func (c chance) number() uint64 { return binary.LittleEndian.Uint64(c[:]) }

func (c chance) random() *rand.Rand {
	return rand.New(rand.NewPCG(c.number(), binary.LittleEndian.Uint64(c[8:])))
}
