package runs

import (
	"reflect"
	"testing"

	"github.com/lagrangia/lagrangia/falsify"
)

// A setting that Differences overlooked would let two experiments be merged.
func TestEverySettingMakesADifference(t *testing.T) {
	base := smallPlan()
	base.Settings.Control = falsify.NoControl
	plan := base
	var visit func(name string, field reflect.Value)
	visit = func(name string, field reflect.Value) {
		before := reflect.ValueOf(field.Interface())
		switch field.Kind() {
		case reflect.Struct:
			for part, value := range field.Fields() {
				if part.Tag.Get("json") != "-" && part.Name != "Study" && part.Name != "AdapterName" { // where files lie
					visit(name+"."+part.Name, value)
				}
			}
			return
		case reflect.Bool:
			field.SetBool(!field.Bool())
		case reflect.String:
			field.SetString("other")
		case reflect.Slice:
			field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		case reflect.Map:
			field.Set(reflect.ValueOf(map[string][]string{"search": {"scan", "random"}}))
		case reflect.Pointer:
			field.Set(reflect.New(field.Type().Elem()))
		default:
			field.Set(reflect.ValueOf(77).Convert(field.Type()))
		}
		if differences := base.Differences(plan); len(differences) != 1 && plan.Validate() == nil {
			t.Errorf("changing %s gives the differences %v", name, differences)
		}
		field.Set(before)
	}
	visit("Plan", reflect.ValueOf(&plan).Elem())
}

func TestFilesDifferByTextAlone(t *testing.T) {
	with := func(path, source string) Plan {
		plan := smallPlan()
		plan.Settings.Given = []falsify.SourceFile{{Path: path, Source: source}}
		return plan
	}
	if differences := with("a", "x").Differences(with("b", "x")); len(differences) != 0 {
		t.Errorf("a moved file: %v", differences)
	}
	if differences := with("a", "x").Differences(with("a", "y")); len(differences) != 1 {
		t.Errorf("an edited file: %v", differences)
	}
}

func TestShardsShareOutEverySpecOnce(t *testing.T) {
	for count := 1; count <= 5; count++ {
		for specs := range 12 {
			for index := range count {
				shard, held := Shard{index, count}, 0
				for spec := range specs {
					if shard.holds(spec) {
						held++
					}
				}
				if shard.size(specs) != held {
					t.Errorf("shard %s holds %d of %d specs, but its size is %d", shard, held, specs, shard.size(specs))
				}
			}
		}
	}
	for _, text := range []string{"", "1", "3/3", "-1/3", "0/0", "a/b", "0/1/2", "0/100001"} {
		if err := new(Shard).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was taken for a shard", text)
		}
	}
}
