package edits

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
)

// change is a unit and what is to stand in its place.
type change struct {
	unit *unit
	node *rust.Node
}

// rebuild returns the root with some units changed and others deleted, in source order, with their attributes.
func (c *Candidate) rebuild(changes []change, gone ...*unit) *rust.Node {
	root := c.root
	for _, ch := range changes {
		root = root.Replace(ch.unit.path, ch.node)
	}
	for _, u := range slices.Backward(gone) {
		if u.impl != nil && slices.Contains(gone, u.impl) {
			continue
		}
		list, at := u.place()
		if u.impl != nil && len(root.At(list).Children()) == len(u.attributes)+1 { // the block would be left empty
			u = u.impl
			list, at = u.place()
		}
		root = root.Replace(list, root.At(list).Splice(at-len(u.attributes), at+1))
	}
	return root
}

// refersTo reports whether u may need the other unit.
func (u *unit) refersTo(other *unit) bool {
	switch {
	case other.node.Kind() == rust.ImplItem:
		return u.impl == other || u.mentions.has(anyhow, traitUses(traitOf(other))...)
	case other.impl != nil:
		return u.mentions.has(asMember, other.names...)
	default:
		return u.mentions.has(anyhow, other.names...)
	}
}

func traitOf(impl *unit) string { return impl.node.Field(rust.RoleTrait).LastName() }

// traitUses returns the names without which an impl of a trait cannot be used, or nil if it can be used unnamed.
func traitUses(trait string) []string {
	switch trait {
	case "Display":
		return []string{"Display", "Error", "to_string", "format", "print", "println", "eprintln", "panic", "assert", "write", "writeln"}
	case "Error":
		return []string{"Error", "Box"}
	case "Default":
		return []string{"Default", "default", "take", "or_default", "unwrap_or_default"}
	default:
		return nil
	}
}

func (c *Candidate) spares(u *unit) bool {
	return c.sparesVocabulary && c.spoken.has(anyhow, u.names...)
}

// isRoot reports whether a unit must stay whatever mentions it.
func (c *Candidate) isRoot(u *unit) bool {
	switch u.node.Kind() {
	case rust.UseDeclaration: // a trait is used without being named
		path := u.mentions
		return c.spares(u) || slices.ContainsFunc(u.names, func(name string) bool {
			return name == "" || name != strings.ToLower(name) && !path.has(anyhow, "collections", "time")
		})
	case rust.ImplItem:
		return c.declarations.Types[u.owner] == nil
	default:
		return u == c.machineUnit || u.action != nil || c.isConstructor(u) || u.node.Name() == "" || c.spares(u)
	}
}

// liveUnits returns the units that the actions may need.
func (c *Candidate) liveUnits() map[*unit]bool {
	live := map[*unit]bool{}
	needed := &unit{summary: &summary{mentions: mentions{}}}
	for grown := true; grown; {
		grown = false
		for _, u := range c.units {
			if live[u] || !c.isRoot(u) && !c.isNeeded(u, needed, live) {
				continue
			}
			live[u], grown = true, true
			if u.impl != nil {
				live[u.impl] = true
				needed.mentions.add(u.impl.mentions)
			}
			needed.mentions.add(u.mentions)
			for _, attribute := range u.attributes {
				needed.mentions.collect(attribute)
			}
		}
	}
	return live
}

func (c *Candidate) isNeeded(u, needed *unit, live map[*unit]bool) bool {
	ownerLive := u.owner == c.machine || c.declarations.Types[u.owner] == nil || needed.mentions.has(anyhow, u.owner)
	switch {
	case u.inTraitImpl():
		return live[u.impl]
	case u.node.Kind() == rust.ImplItem:
		if !ownerLive || u.node.Field(rust.RoleTrait) == nil {
			return false
		}
		return traitUses(traitOf(u)) == nil ||
			needed.refersTo(u) && (traitOf(u) != "Display" || needed.mentions.has(anyhow, "Error") || c.isHandled(u.owner))
	default:
		return ownerLive && needed.refersTo(u)
	}
}

func (m mentions) add(other mentions) {
	for name, how := range other {
		m[name] |= how
	}
}

func removeItems(c *Candidate, offer offer) {
	live := c.liveUnits()
	dead := slices.DeleteFunc(slices.Clone(c.units), func(u *unit) bool { return live[u] })
	// needing[i] lists the dead units that cannot stay without the i-th.
	needing := make([][]int, len(dead))
	for i, u := range dead {
		for j, other := range dead {
			if other.refersTo(u) || u.impl == other && u.inTraitImpl() {
				needing[i] = append(needing[i], j)
			}
		}
	}
	offered := map[string]bool{} // units that need each other give one edit
	for i, u := range dead {
		if u.inTraitImpl() || u.node.Kind() == rust.ImplItem && u.node.Field(rust.RoleTrait) == nil && u.node.Last().Last() != nil {
			continue // a trait's member goes with its block, and a plain block with its last member
		}
		if reached := reach(needing, i); !offered[string(reached)] {
			offered[string(reached)] = true
			offer(func() *rust.Node {
				var gone []*unit
				for j, other := range dead {
					if reached[j] != 0 {
						gone = append(gone, other)
					}
				}
				return c.rebuild(nil, gone...)
			})
		}
	}
	if !c.sparesVocabulary {
		c.removeVariants(offer)
	}
}

// reach marks with a 1 the vertices of a graph to which a path leads from the given one.
func reach(edges [][]int, from int) []byte {
	reached := make([]byte, len(edges))
	reached[from] = 1
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range edges[queue[0]] {
			if reached[next] == 0 {
				reached[next], queue = 1, append(queue, next)
			}
		}
	}
	return reached
}

func (c *Candidate) anyMentions(manners manner, names ...string) bool {
	return slices.ContainsFunc(c.units, func(u *unit) bool { return u.mentions.has(manners, names...) })
}

// removeVariants deletes the variants that nothing names, from enums other than the spec's.
func (c *Candidate) removeVariants(offer offer) {
	for _, u := range c.units {
		variants := u.node.Field(rust.RoleBody)
		if u.node.Kind() != rust.EnumItem || len(variants.Children()) < 2 || variants.Find(rust.AttributeItem) != nil ||
			u.node.Field(rust.RoleTypeParameters) != nil || c.isSpecType(u.node.Name()) {
			continue
		}
		for i, variant := range variants.Children() {
			if !c.anyMentions(anyhow, variant.Name()) {
				offer(func() *rust.Node {
					return c.root.Replace(u.path, u.node.WithField(rust.RoleBody, variants.Splice(i, i+1)))
				})
			}
		}
	}
}

func (c *Candidate) isSpecType(name string) bool {
	return slices.ContainsFunc(c.vocabulary.Types, func(declaration []*rust.Node) bool {
		return declaration[len(declaration)-1].Name() == name
	})
}

func restoreTypes(c *Candidate, offer offer) {
	if c.machineUnit == nil {
		return
	}
	_, at := c.machineUnit.place()
	at -= len(c.machineUnit.attributes)
	for _, declaration := range slices.Backward(c.vocabulary.Types) {
		item := declaration[len(declaration)-1]
		if present := slices.IndexFunc(c.units, func(u *unit) bool { return slices.Contains(u.names, item.Name()) }); present >= 0 {
			if u := c.units[present]; u.impl == nil { // the types keep the spec's order
				at = int(u.path[0]) - len(u.attributes)
			}
		} else if before := at; c.declarations.CanDerive(item, survey.Derives(declaration[0])) {
			offer(func() *rust.Node { return c.root.Splice(before, before, declaration...) })
		}
	}
}

func mergeImpls(c *Candidate, offer offer) {
	latest := map[uint64]*unit{}
	for _, u := range c.units {
		body := u.node.Field(rust.RoleBody)
		if u.node.Kind() != rust.ImplItem || len(u.attributes) > 0 || body.Last() == nil || body.Find(rust.InnerAttributeItem) != nil {
			continue
		}
		if earlier := latest[u.shape]; earlier != nil {
			offer(func() *rust.Node {
				members := earlier.node.Last()
				end := len(members.Children())
				merged := earlier.node.WithField(rust.RoleBody, members.Splice(end, end, body.Children()...))
				return c.rebuild([]change{{earlier, merged}}, u)
			})
		}
		latest[u.shape] = u
	}
}
