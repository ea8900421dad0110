package synth

import (
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// methodsOf poses each action of a speck, with the verifier to check a body in the reference.
func methodsOf(t testing.TB, speck *ir.Speck, profile rust.Profile) (methods []Method) {
	reference, err := emit.ReferenceFor(speck, profile)
	if err != nil {
		t.Fatal(err)
	}
	verifier, err := verify.New(speck, verify.Options{Searching: true, Profile: profile})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(verifier.Close)
	for _, action := range speck.Steps() {
		item := outline.Of(reference.Root()).Function(speck.MachineName(), emit.Identifier(action.Name))
		m := Method{Action: action, Fields: emit.FieldNames(speck.State), Params: emit.FieldNames(action.Params), Refusal: `Err("no")`}
		m.Check = func(body *rust.Node) (bool, []ir.Call) {
			result, calls, err := verifier.Refute(t.Context(), reference.Replace(item.Path, item.Node.WithField(rust.RoleBody, body)), action.Name)
			if err != nil {
				t.Fatal(err)
			}
			return result.Verdict == verify.Proved, calls
		}
		methods = append(methods, m)
	}
	return methods
}

func TestLeastBodies(t *testing.T) {
	for _, c := range []struct {
		name, spec string
		profile    rust.Profile
		want       string // of the first action
	}{
		{
			"a guard that an invariant implies", `state { a: Bool, b: Bool }
			action Use { require a and b  b := false } action Arm { a := true  b := true }`,
			rust.Dev, `if !self.b { return Err("no"); } self.b = false; Ok(())`,
		},
		{
			"a late guard, which must not wrap", `state { n: Nat } action Add(k: Nat) { n := n + k  require n <= 50 }`,
			rust.Both, `if 50 - self.n < k { return Err("no"); } self.n += k; Ok(())`,
		},
		{
			"a branch that is a minimum", `state { n: Nat } action Up { if n + 3 > 10 { n := 10 } else { n := n + 3 } } action Down { require n > 0  n := n - 1 }`,
			rust.Dev, `self.n = (self.n + 3).min(10); Ok(())`,
		},
		{
			"a value that only the solver finds", `state { n: Nat } action Set(k: Nat) { require k * 7 != 700007  n := k }`,
			rust.Dev, `if k * 7 == 700007 { return Err("no"); } self.n = k; Ok(())`,
		},
		{
			"an old value as the result", `state { n: Int } action Swap(k: Int) { let was := n  n := k  return was }`,
			rust.Both, `let returned = self.n; self.n = k; Ok(returned)`,
		},
		{"no call succeeds", `state { b: Bool } action Never { require b  b := false }`, rust.Dev, `Err("no")`},
	} {
		t.Run(c.name, func(t *testing.T) {
			specks, err := speckdl.Parse("", []byte("speck S {\n"+strings.ReplaceAll(c.spec, "  ", "\n")+"\n}"))
			if err != nil {
				t.Fatal(err)
			}
			got := New(specks[0], c.profile).Least(methodsOf(t, specks[0], c.profile)[0])
			if text := strings.Join(strings.Fields(got.Body.String()), " "); text != "{ "+c.want+" }" || !got.Least {
				t.Fatalf("got %s, of which least is %v", text, got.Least)
			}
			if tokens := syntax.Tokens(got.Body); got.Bound != tokens {
				t.Errorf("the bound is %d, and the body has %d tokens", got.Bound, tokens)
			}
		})
	}
}
