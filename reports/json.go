package reports

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// Schema is the version of the JSON that commands print. Keys may be added within a version.
const Schema = 1

// WriteJSON writes a value that encodes as an object, with "schema" as its first key.
func WriteJSON(w io.Writer, value any) error {
	var body bytes.Buffer
	if err := writeIndented(&body, value); err != nil {
		return err
	}
	rest := bytes.TrimPrefix(body.Bytes(), []byte("{"))
	separator := ","
	if rest[0] == '}' {
		separator = "\n"
	}
	_, err := fmt.Fprintf(w, "{\n  \"schema\": %d%s%s", Schema, separator, rest)
	return err
}

func writeIndented(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// with adds a key that is there only under a condition.
func (o object) with(present bool, key string, value any) object {
	if present {
		return append(o, member{key, value})
	}
	return o
}
