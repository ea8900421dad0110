package speckdl_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/lagrangia/lagrangia/harness/speckdl"
)

// FuzzParse holds that any bytes give a located error, or well-formed specks whose printed form parses.
func FuzzParse(f *testing.F) {
	for _, program := range programs {
		f.Add(wrap(program.members))
	}
	for _, mistake := range mistakes {
		f.Add(wrap(mistake.members))
	}
	for _, list := range formulas {
		for _, formula := range list {
			f.Add(wrap(world + "action A {\nrequire " + formula + "\n}"))
		}
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		specks, err := speckdl.Parse("fuzz", source)
		if err != nil {
			if mistake := new(speckdl.Error); !errors.As(err, &mistake) || mistake.Pos.File != "fuzz" {
				t.Fatalf("an error without a place: %v", err)
			}
			return
		}
		requireValid(t, specks)
		text := speckdl.Print(specks...)
		if _, err := speckdl.Parse("printed", []byte(text)); err != nil {
			t.Fatalf("the printed text does not parse: %v\n%s", err, text)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, actions := range []int{10, 100, 1000, 10_000} {
		source := wrap(lines(actions, "state { v%d: Nat }\naction A%[1]d(n: Nat) {\n require n < %d\n v%[1]d := v%[1]d + n\n}"))
		b.Run(fmt.Sprint(actions, " actions"), func(b *testing.B) {
			b.SetBytes(int64(len(source)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := speckdl.Parse("bench", source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
