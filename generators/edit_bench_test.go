package generators_test

import (
	"testing"

	"github.com/lagrangia/lagrangia/generators"
)

// BenchmarkNeighbour builds, measures and identifies one neighbour, along a descent that moves on after every hundred.
func BenchmarkNeighbour(b *testing.B) {
	s, random := kiln(b), randomFrom(1)
	moves, looked := s.editor.Neighbours(s.file), 0
	for b.Loop() {
		file := moves.At(random.IntN(moves.Len()))
		file.Metrics()
		file.ID()
		if looked++; looked%1000 == 0 {
			file = s.editor.Mutant(s.file, random).File
		}
		if looked%100 == 0 {
			moves = s.editor.Neighbours(file)
		}
	}
}

// BenchmarkWalk lists a new neighbourhood and takes one move.
func BenchmarkWalk(b *testing.B) {
	s, random := kiln(b), randomFrom(1)
	file, steps := s.file, 0
	for b.Loop() {
		moves := s.editor.Neighbours(file)
		if file, steps = moves.At(random.IntN(moves.Len())), steps+1; steps%50 == 0 {
			file = s.file
		}
	}
}

func BenchmarkMutant(b *testing.B) {
	s, random := kiln(b), randomFrom(1)
	for b.Loop() {
		s.editor.Mutant(s.file, random).File.ID()
	}
}

func BenchmarkFirstNeighbourhood(b *testing.B) {
	s := kiln(b)
	for b.Loop() {
		b.ReportMetric(float64(must(generators.NewEditor(s.speck))(b).Neighbours(s.file).Len()), "moves")
	}
}
