package rust

import (
	"sort"
	"strings"
	"sync"
)

// The candidates for one spec have many functions in common, and tree-sitter is slow. So each function is parsed
// alone and remembered, and the file with a stub in its place. Indentation suggests where a function ends. That is
// believed only if the piece parses as one function, and the stub as another: the grammar is free of context.

const stub = "fn f(){}"

// cutOut is a function that was taken out of a text.
type cutOut struct {
	at      int32 // where its stub starts in what is left
	start   int32 // where it started in the text
	records []record
}

// flattenByFunctions gives what [flatten] would, or nil where a text has to be parsed whole.
func flattenByFunctions(text string) []record {
	var outline strings.Builder
	var cuts []cutOut
	offset, copied := int32(0), int32(0)
	for line := range strings.Lines(text) {
		code := strings.TrimLeft(line, " \t")
		indent, start := line[:len(line)-len(code)], offset+int32(len(line)-len(code))
		offset += int32(len(line))
		if start < copied || !strings.HasPrefix(strings.TrimPrefix(code, "pub "), "fn ") || !strings.HasSuffix(code, "{\n") {
			continue
		}
		body, _, closed := strings.Cut(text[start:], "\n"+indent+"}\n")
		if !closed {
			return nil
		}
		length := int32(len(body) + len(indent) + len("\n}"))
		records := flattenOnce(text[start : start+length])
		if len(records) < 2 || records[1].kind != FunctionItem || records[1].end != length {
			return nil
		}
		outline.WriteString(text[copied:start])
		cuts, copied = append(cuts, cutOut{int32(outline.Len()), start, records[1:]}), start+length
		outline.WriteString(stub)
	}
	if cuts == nil {
		return nil
	}
	return putBack(flattenOnce(outline.String()+text[copied:]), cuts)
}

// putBack replaces the stubs among some records by their functions. It gives nil unless each stub is a function.
func putBack(outline []record, cuts []cutOut) (whole []record) {
	const stubLength = int32(len(stub))
	inText := func(offset int32) int32 {
		if n := sort.Search(len(cuts), func(i int) bool { return cuts[i].at+stubLength > offset }); n > 0 {
			last := cuts[n-1]
			return offset - (last.at + stubLength) + last.start + last.records[0].end
		}
		return offset
	}
	left := cuts
	for i := 0; i < len(outline); i++ {
		r := outline[i]
		if len(left) == 0 || r.kind != FunctionItem || r.start != left[0].at || r.end != r.start+stubLength {
			r.start, r.end = inText(r.start), inText(r.end)
			whole = append(whole, r)
			continue
		}
		for _, part := range left[0].records {
			part.start, part.end, part.depth = part.start+left[0].start, part.end+left[0].start, part.depth-1+r.depth
			if whole = append(whole, part); part.depth > MaxNesting {
				return nil
			}
		}
		for left = left[1:]; i+1 < len(outline) && outline[i+1].depth > r.depth; {
			i++
		}
	}
	if len(left) > 0 {
		return nil
	}
	return whole
}

var flattened = struct {
	sync.Mutex
	records map[string][]record
	bytes   int
}{records: map[string][]record{}}

// flattenOnce remembers what [flatten] gives. It is nil for a text with an error.
func flattenOnce(text string) []record {
	const mostBytes = 1 << 20
	flattened.Lock()
	records := flattened.records[text]
	if flattened.Unlock(); records != nil {
		return records
	}
	records, err := flatten(text)
	if err != nil {
		return nil
	}
	flattened.Lock()
	defer flattened.Unlock()
	if flattened.bytes += len(text); flattened.bytes > mostBytes {
		flattened.records, flattened.bytes = map[string][]record{}, len(text)
	}
	flattened.records[strings.Clone(text)] = records
	return records
}
