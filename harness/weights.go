package harness

import (
	"fmt"
	"strconv"
	"strings"
)

// Weights multiply the three terms of the action.
type Weights struct {
	Complexity float64 `json:"complexity"`
	Distance   float64 `json:"invariant_distance"`
	Entropy    float64 `json:"byte_entropy"`
}

// maxWeight keeps every action finite, and a level wider than its rounding error.
const maxWeight = 1e9

// DefaultWeights are the weights of the claim: 1, 100 and 0.1.
func DefaultWeights() Weights {
	return Weights{Complexity: 1, Distance: 100, Entropy: 0.1}
}

// ParseWeights reads three numbers separated by commas, as in "1,100,0.1".
func ParseWeights(text string) (Weights, error) {
	parts := strings.Split(text, ",")
	var numbers [3]float64
	if len(parts) != len(numbers) {
		return Weights{}, fmt.Errorf("weights %q: want complexity,distance,entropy, as in %s", text, DefaultWeights())
	}
	for i, part := range parts {
		number, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil {
			return Weights{}, fmt.Errorf("weights %q: %q is not a number", text, part)
		}
		numbers[i] = number
	}
	weights := Weights{Complexity: numbers[0], Distance: numbers[1], Entropy: numbers[2]}
	return weights, weights.Validate()
}

// Validate refuses weights that are negative, huge or not numbers.
func (w Weights) Validate() error {
	for _, weight := range []float64{w.Complexity, w.Distance, w.Entropy} {
		if inRange := weight >= 0 && weight <= maxWeight; !inRange {
			return fmt.Errorf("weights %s: each must lie between 0 and %g", w, maxWeight)
		}
	}
	return nil
}

// String is the form that [ParseWeights] reads.
func (w Weights) String() string {
	return fmt.Sprintf("%g,%g,%g", w.Complexity, w.Distance, w.Entropy)
}

// Terms are the three measurements that the action weighs.
type Terms struct {
	Complexity        int     `json:"complexity"`
	InvariantDistance int     `json:"invariant_distance"`
	ByteEntropy       float64 `json:"byte_entropy"`
}

// Sum is the weighted sum of the terms: the action as claimed.
func (w Weights) Sum(t Terms) float64 {
	// The conversions forbid fused multiply-adds, so every machine gets the same bits.
	return float64(w.Complexity*float64(t.Complexity)) +
		float64(w.Distance*float64(t.InvariantDistance)) +
		float64(w.Entropy*t.ByteEntropy)
}
