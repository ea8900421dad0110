package harness

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// line is a space of places 0, 1, ..., each with its height, where a move is one step.
type line []float64

type places = Listed[int]

func (line) Key(place int) int                    { return place }
func (line) Compare(a, b int) int                 { return cmp.Compare(a, b) }
func (l line) Score(place int, _ float64) float64 { return l[place] }
func (l line) Moves(place int) Moves[int] {
	return slices.DeleteFunc(places{place - 1, place + 1}, func(p int) bool { return p < 0 || p >= len(l) })
}

func TestDescent(t *testing.T) {
	slope := line{9, 8, 7, 6, 5, 4, 3, 2, 1, 0}
	for name, test := range map[string]struct {
		descent   Descent[int, int]
		pool      []int
		winner    int
		ending    Ending
		improving bool
	}{
		"reaches the bottom":         {Descent[int, int]{Space: slope, Neighbourhoods: 20}, []int{0}, 9, Stationary, false},
		"rests in a local minimum":   {Descent[int, int]{Space: line{3, 2, 5, 0}, Neighbourhoods: 20}, []int{0}, 1, Stationary, false},
		"needs a level to move":      {Descent[int, int]{Space: line{2, 1.5, 1.1, 0}, Neighbourhoods: 20}, []int{0}, 1, Stationary, false},
		"rounds keep any gain":       {Descent[int, int]{Space: line{2, 1.9, 1.8, 1.7}, Rounds: 2, Neighbourhoods: 20}, []int{0}, 2, Stationary, false},
		"ties go to the lower key":   {Descent[int, int]{Space: line{1, 1, 1}, Rounds: 3, Neighbourhoods: 20}, []int{2, 1}, 1, Stationary, false},
		"runs out while improving":   {Descent[int, int]{Space: slope, Neighbourhoods: 1}, []int{0}, 1, Exhausted, true},
		"huge scores still rest":     {Descent[int, int]{Space: line{1e30, 1e30}, Neighbourhoods: 20}, []int{0}, 0, Stationary, false},
		"restless comes back":        {Descent[int, int]{Space: line{0, 7}, Neighbourhoods: 20, Restless: true}, []int{0}, 0, Cycled, false},
		"restless stays in bounds":   {Descent[int, int]{Space: line{0, math.Inf(1)}, Neighbourhoods: 20, Restless: true}, []int{0}, 0, Exhausted, false},
		"evaluations cover the pool": {Descent[int, int]{Space: slope, Evaluations: 2}, []int{0, 4}, 4, Exhausted, false},
	} {
		test.descent.Random = rand.New(rand.NewPCG(1, 2))
		got := test.descent.Run(test.pool)
		if got.Winner.Candidate != test.winner || got.Ending != test.ending || got.Improving != test.improving {
			t.Errorf("%s: ended %s at %d (improving: %t)", name, got.Ending, got.Winner.Candidate, got.Improving)
		}
	}
}

func TestSearchesKeepTheBudgetAndCrossARidge(t *testing.T) {
	ridge := line{3, 2, 5, 0, 9, 9}
	for _, search := range Searches[int, int](3) {
		run := func(rests map[int]int) Outcome[int] {
			attempt := Attempt[int, int]{Space: ridge, Random: rand.New(rand.NewPCG(1, 2)), Neighbourhoods: 100, Rests: rests}
			return attempt.Run([]int{1, 2, 5}, search.Run)
		}
		got := run(nil)
		if got.Winner.Candidate != 3 || got.Ending != Stationary || got.Budget != 203 || got.Evaluations > got.Budget {
			t.Errorf("%s: ended %s at %d after %d of %d evaluations", search.Name, got.Ending, got.Winner.Candidate, got.Evaluations, got.Budget)
		}
		if again := run(map[int]int{1: 2, 3: 2}); !reflect.DeepEqual(got, again) {
			t.Errorf("%s: known rests change the outcome from %+v to %+v", search.Name, got, again)
		}
	}
}

func TestShuffledIsAUniformPermutation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[[3]int]int{}
	for range 6000 {
		seen[[3]int(slices.Collect(Shuffled(places{0, 1, 2}, random)))]++
	}
	for order, times := range seen {
		if len(seen) != 6 || times < 900 || times > 1100 {
			t.Errorf("%v came %d times in 6000, among %d orders", order, times, len(seen))
		}
	}
}

func TestWalkStaysInTheSpace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	if got := Walk(line{1, 2, math.Inf(1)}, 0, 4, random); !slices.Equal(got, []float64{1, 2, 1, 2, 1}) {
		t.Errorf("walked %v", got)
	}
	if got := Walk(line{1}, 0, 4, random); len(got) != 1 {
		t.Errorf("walked %v with nowhere to go", got)
	}
}
