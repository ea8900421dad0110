package edits

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

func removeAttributes(c *Candidate, offer offer) {
	strict := c.anyMentions(plainly, "deny", "forbid")
	for _, u := range c.units {
		list, at := u.place()
		attributes, first := u.attributes, at-len(u.attributes)
		if u.node.Kind() == rust.InnerAttributeItem {
			attributes, first = []*rust.Node{u.node}, at
		}
		for i, attribute := range attributes {
			traits := survey.Derives(attribute)
			needless := traits == nil && !strict && isAdvisory(attribute) ||
				traits != nil && len(attributes) == 1 && c.needsNoTraits(u, traits)
			if needless && (i == 0 || !attribute.Equal(attributes[i-1])) {
				offer(func() *rust.Node { return c.root.Replace(list, c.root.At(list).Splice(first+i, first+i+1)) })
			}
		}
	}
}

// isAdvisory reports whether an attribute bears only on warnings, documentation or speed.
func isAdvisory(attribute *rust.Node) bool {
	inner := attribute.Child(0)
	switch inner.Child(0).Text() {
	case "inline", "cold", "must_use", "doc", "warn":
		return true
	case "allow":
		lints := inner.Last()
		for i, lint := range lints.Children() {
			name := lint.Text()
			mild := name == "clippy" || name == "dead_code" || name == "warnings" || lints.Child(i-1).Text() == "::" ||
				strings.HasPrefix(name, "unused") || strings.HasPrefix(name, "unreachable_") || strings.HasPrefix(name, "non_")
			if lint.Kind() == rust.Identifier && !mild {
				return false
			}
		}
		return true
	default:
		return false
	}
}

// needsNoTraits reports whether nothing can ask the type that u declares for the traits that it derives.
func (c *Candidate) needsNoTraits(u *unit, traits []string) bool {
	name := u.node.Name()
	implementsTrait := slices.ContainsFunc(c.units, func(impl *unit) bool { return impl.owner == name && impl.node.Field(rust.RoleTrait) != nil })
	return !implementsTrait && u.node.Last().Find(rust.AttributeItem) == nil && !c.isHandled(name) &&
		(!slices.Contains(traits, "Default") || !c.anyMentions(anyhow, traitUses("Default")...))
}

// isHandled reports whether values of a type may be compared, copied or shown outside its own trait impls. That can
// be ruled out for the machine, and for an error that is only ever built and returned.
func (c *Candidate) isHandled(name string) bool {
	return c.isSpecType(name) || slices.ContainsFunc(c.units, func(u *unit) bool {
		switch {
		case u.owner == name && (u.node.Kind() == rust.ImplItem || u.inTraitImpl()):
			return false
		case u.node.Kind() != rust.FunctionItem:
			return u.mentions.has(anyhow, name)
		case name == c.machine:
			return c.handlesMachine(u)
		default:
			return u.owner == name || c.handlesError(u, name)
		}
	})
}

// handlesMachine reports whether a function may do more with a whole machine than build one and use its fields.
func (c *Candidate) handlesMachine(u *unit) bool {
	if c.isConstructor(u) {
		return u.mentions.has(asMember, "clone") && syntax.Contains(u.node, rust.LetDeclaration)
	}
	handles := u.mentions.has(anyhow, c.machine)
	if u.owner == c.machine {
		handles = handles || u.mentions.has(plainly, "self") || u.mentions.has(asType, "Self") ||
			u.mentions.has(plainly, "Self") && u.mentions.has(asMember, "new")
	}
	return handles
}

// handlesError reports whether a function may do more with a value of an error type than return it.
func (c *Candidate) handlesError(u *unit, name string) bool {
	handles := u.mentions.has(anyhow, name) && !mentionsOf(u.node.Field(rust.RoleReturnType)).has(asType, name)
	var visit func(n *rust.Node) bool
	visit = func(n *rust.Node) bool {
		method := syntax.MethodOf(n)
		switch {
		case syntax.IsCallOf(n, "Err"):
			return false
		case method == "ok_or" || method == "ok_or_else" || method == "map_err":
			handles = true // nothing tries its result
		case n.Kind() == rust.TryExpression && n.Child(0).Kind() == rust.CallExpression:
			n.Child(0).Child(0).Child(0).Walk(visit) // the receiver alone: the error is passed on
			return false
		}
		handles = handles || n.Text() == name || slices.ContainsFunc(c.helpers[n.Text()], func(callee *unit) bool {
			return callee.mentions.has(anyhow, name)
		})
		return !handles
	}
	u.node.Field(rust.RoleParameters).Walk(visit)
	u.node.Last().Walk(visit)
	return handles
}
