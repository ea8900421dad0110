package ir_test

import (
	"encoding/json"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
)

func TestIntegersAgreeWithMathBig(t *testing.T) {
	var edges []*big.Int
	for _, bits := range []uint{0, 31, 32, 63, 64} {
		for offset := int64(-1); offset <= 1; offset++ {
			n := new(big.Int).Lsh(big.NewInt(1), bits)
			n.Add(n, big.NewInt(offset))
			edges = append(edges, n, new(big.Int).Neg(n))
		}
	}
	for _, a := range edges {
		for _, b := range edges {
			v, w := ir.BigValue(a), ir.BigValue(b)
			got := []ir.Value{v.Add(w), v.Sub(w), v.Mul(w), ir.IntValue(int64(ir.Compare(v, w)))}
			want := []*big.Int{new(big.Int).Add(a, b), new(big.Int).Sub(a, b), new(big.Int).Mul(a, b), big.NewInt(int64(a.Cmp(b)))}
			if b.Sign() != 0 {
				quotient, remainder := v.QuoRem(w)
				got, want = append(got, quotient, remainder), append(want, new(big.Int).Quo(a, b), new(big.Int).Rem(a, b))
			}
			for i := range got {
				if _, fits := got[i].Int64(); got[i].Big().Cmp(want[i]) != 0 || fits != want[i].IsInt64() {
					t.Errorf("operation %d on %s and %s: got %s, want %s", i, a, b, got[i].Big(), want[i])
				}
			}
		}
	}
}

func TestSetsAndMapsAgreeWithGoMaps(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	set, table, model := ir.SetValue(), ir.EmptyMap(), map[int64]int64{}
	for range 500 {
		key, value := rng.Int64N(6), rng.Int64N(100)
		older, text := table, ir.MapOf(ir.Int, ir.Int).Format(table)
		if rng.IntN(2) == 0 {
			set, table, model[key] = set.Insert(ir.IntValue(key)), table.Put(ir.IntValue(key), ir.IntValue(value)), value
		} else {
			set, table = set.Remove(ir.IntValue(key)), table.Remove(ir.IntValue(key))
			delete(model, key)
		}
		if ir.MapOf(ir.Int, ir.Int).Format(older) != text {
			t.Fatal("an older map changed")
		}
		if !set.Equal(table.Keys()) || len(set.Items()) != len(model) {
			t.Fatalf("the keys are %v, want those of %v", set.Items(), model)
		}
		for i, key := range slices.Sorted(maps.Keys(model)) {
			if got, found := table.Get(set.Items()[i]); !found || !got.Equal(ir.IntValue(model[key])) {
				t.Fatalf("the value at %d is wrong", key)
			}
		}
	}
}

var (
	colour = &ir.Type{Kind: ir.KindEnum, Name: "Colour", Variants: []string{"Red", "Blue"}}
	point  = &ir.Type{Kind: ir.KindRecord, Name: "Point", Fields: []ir.Var{{Name: "x", Type: ir.Int}, {Name: "c", Type: colour}}}
)

func TestTextAndJSON(t *testing.T) {
	one, two := ir.IntValue(1), ir.IntValue(2)
	for _, test := range []struct {
		of         *ir.Type
		value      ir.Value
		text, json string
	}{
		{ir.Int, ir.IntValue(-12), "-12", `-12`},
		{ir.Nat, ir.NatValue(math.MaxUint64), "18446744073709551615", `{"int":"18446744073709551615"}`},
		{ir.Bool, ir.BoolValue(false), "false", `false`},
		{ir.Real, ir.RationalValue(big.NewRat(1, 4)), "0.25", `{"rational":"1/4"}`},
		{ir.Real, ir.RationalValue(big.NewRat(1, 3)), "1.0 / 3.0", `{"rational":"1/3"}`},
		{ir.Real, ir.FloatValue(math.Copysign(0, -1)), "-0.0", `{"float":"-0"}`},
		{ir.Real, ir.FloatValue(math.NaN()), "NaN", `{"float":"NaN"}`},
		{ir.String, ir.StringValue("é\"\n"), `"é\"\n"`, `"é\"\n"`},
		{ir.Unit, ir.TupleValue(), "()", `{"record":[]}`},
		{point, ir.TupleValue(two, one), "{ x: 2, c: Blue }", `{"record":[2,1]}`},
		{ir.OptionOf(ir.Nat), ir.NoneValue(), "null", `{"option":[]}`},
		{ir.OptionOf(ir.OptionOf(ir.Nat)), ir.SomeValue(ir.NoneValue()), "Some(null)", `{"option":[{"option":[]}]}`},
		{ir.SetOf(ir.Nat), ir.SetValue(two, one, two), "{1, 2}", `{"set":[1,2]}`},
		{ir.ListOf(ir.Nat), ir.ListValue(), "[]", `[]`},
		{ir.MapOf(ir.Nat, colour), ir.EmptyMap().Put(two, one), "{2 -> Blue}", `{"map":[[2,1]]}`},
	} {
		if got := test.of.Format(test.value); got != test.text {
			t.Errorf("got %s, want %s", got, test.text)
		}
		encoded, err := json.Marshal(test.value)
		var back *ir.Value
		if err != nil || string(encoded) != test.json || json.Unmarshal(encoded, &back) != nil || !back.Equal(test.value) {
			t.Errorf("%s: got %s (%v), want %s and the same value back", test.text, encoded, err, test.json)
		}
	}
}

func TestJSONThatIsNoValueIsRefused(t *testing.T) {
	for _, text := range []string{`1.5`, `null`, `{}`, `{"int":"x"}`, `{"rational":"1/0"}`, `{"float":""}`, `{"option":[1,2]}`, `[{"what":1}]`} {
		var value ir.Value
		if json.Unmarshal([]byte(text), &value) == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestSnakeCase(t *testing.T) {
	for name, want := range map[string]string{"HTTPPort": "http_port", "sendOK": "send_ok", "ip4Addr": "ip_4_addr", "__a__B_": "a_b"} {
		if got := ir.SnakeCase(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
