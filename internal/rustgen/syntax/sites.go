package syntax

import "github.com/lagrangia/lagrangia/harness/rust"

// Site is a node within another.
type Site struct {
	Node, Parent *rust.Node
	Path         rust.Path
}

// Sites lists the nodes within a function's body, or any other item, parents first. It leaves out nested items,
// attributes and the input of macros.
func Sites(item *rust.Node) []Site {
	return SitesOutside(item, func(parent *rust.Node, i int) bool {
		k := parent.Child(i).Kind()
		return k == rust.TokenTree || k == rust.AttributeItem || k == rust.FunctionItem
	})
}

// SitesOutside lists the last child of an item and the nodes within it, but for each child for which skip holds.
func SitesOutside(item *rust.Node, skip func(parent *rust.Node, i int) bool) (sites []Site) {
	var visit func(s Site)
	visit = func(s Site) {
		sites = append(sites, s)
		for i, c := range s.Node.Children() {
			if !skip(s.Node, i) {
				visit(Site{c, s.Node, s.Path.To(i)})
			}
		}
	}
	if last := len(item.Children()) - 1; last >= 0 {
		visit(Site{item.Child(last), item, rust.Path{}.To(last)})
	}
	return sites
}
