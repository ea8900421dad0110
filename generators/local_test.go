package generators_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
)

func TestLocalMovesKnowNothingOfTheSpec(t *testing.T) {
	const text = `speck Tank {
		state { level: Nat }
		init { level := 7 }
		action Fill {
			require level < 40
			level := level + 13
		}
	}`
	load := func(text string) subject {
		return referenceSubject(t, must(speckdl.Parse("tank.speckdl", []byte(text)))(t)[0])
	}
	tank := load(text)
	other := load(strings.NewReplacer("7", "90", "require level < 40", "", "level + 13", "55").Replace(text))
	local := func(s subject) []rust.ID {
		return ids(must(generators.NewLocalEditor(s.speck))(t).Neighbours(other.file))
	}
	if !slices.Equal(local(tank), local(other)) || len(local(tank)) == 0 {
		t.Error("the local moves of one file differ between two specs with one interface")
	}
	if slices.Equal(ids(tank.editor.Neighbours(other.file)), ids(other.editor.Neighbours(other.file))) {
		t.Error("all moves do not differ either")
	}
}

func TestDrawnMovesAreThoseOfTheNeighbourhood(t *testing.T) {
	s, random := kiln(t), randomFrom(1)
	listed, drawn := ids(s.editor.Neighbours(s.file)), map[rust.ID]bool{}
	for range 20 * len(listed) {
		neighbour := s.editor.Neighbour(s.file, random)
		if drawn[neighbour.ID()] = true; !slices.Contains(listed, neighbour.ID()) {
			t.Fatalf("drawn but not listed:\n%s", diff(s.file, neighbour))
		}
	}
	if len(drawn) < len(listed)*9/10 {
		t.Errorf("%d of %d moves were drawn", len(drawn), len(listed))
	}
}
