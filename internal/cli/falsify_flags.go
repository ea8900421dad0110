package cli

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lagrangia/lagrangia/falsify"
)

// settingFlags are the flags that [falsify.Flags] describes.
type settingFlags struct {
	kong.Plugins // one struct, with a field for each flag that is nil unless it was given
}

func newSettingFlags() settingFlags {
	var fields []reflect.StructField
	for i, flag := range falsify.Flags() {
		kind := reflect.TypeFor[*string]()
		if flag.List {
			kind = reflect.TypeFor[[]string]()
		} else if flag.Placeholder == "" {
			kind = reflect.TypeFor[*bool]()
		}
		tag := fmt.Sprintf("name:%q group:%q placeholder:%q help:%q", flag.Name, flag.Group, strings.TrimSuffix(flag.Placeholder, ",..."), flag.Help)
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("Flag", i), Type: kind, Tag: reflect.StructTag(tag)})
	}
	return settingFlags{kong.Plugins{reflect.New(reflect.StructOf(fields)).Interface()}}
}

// apply changes in settings whatever the flags name, and gives their names.
func (f settingFlags) apply(settings *falsify.Settings) (given []string, err error) {
	for i, flag := range falsify.Flags() {
		field := reflect.ValueOf(f.Plugins[0]).Elem().Field(i)
		if field.IsNil() {
			continue
		}
		value := fmt.Sprint(reflect.Indirect(field))
		if list, isList := field.Interface().([]string); isList {
			value = strings.Join(list, ",")
		}
		if err := settings.Set(flag.Name, value); err != nil {
			return nil, err
		}
		given = append(given, flag.Name)
	}
	return given, nil
}
