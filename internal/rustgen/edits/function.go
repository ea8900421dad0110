package edits

import "github.com/lagrangia/lagrangia/harness/rust"

// Of lists what the edits of some kinds make of one of the file's functions. The kinds must stay within a function.
func (c *Candidate) Of(function *rust.Node, kinds ...Kind) (edited []*rust.Node) {
	for _, u := range c.functions {
		if u.node != function {
			continue
		}
		for _, k := range kinds {
			for _, e := range c.workbench(u).edits(k) {
				edited = append(edited, e.function)
			}
		}
	}
	return edited
}
