package main

import "testing"

func TestEveryFaultCanStillBePlanted(t *testing.T) {
	for _, f := range faults() {
		if _, err := f.plantedIn("../.."); err != nil || f.replacement == f.old {
			t.Errorf("%s: %v", f.what, err)
		}
	}
}
