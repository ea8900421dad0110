package structure

import (
	"encoding/binary"
	"errors"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// label stands for a node's kind and its own tokens.
type label uint32

// tree is an ordered forest in preorder. The subtree of node i ends before node i + sizes[i].
type tree struct {
	labels []label
	sizes  []int32
}

func (t tree) len() int { return len(t.labels) }

func (t tree) end(i int) int { return i + int(t.sizes[i]) }

func (t tree) slice(start, end int) tree { return tree{t.labels[start:end], t.sizes[start:end]} }

// alphabet numbers the labels of the trees that are to be compared.
type alphabet map[string]label

var errDamaged = errors.New("a stored tree is damaged")

// decode reads an encoding. Commas are no part of a label, so that a longer list costs only its new elements.
func (a alphabet) decode(e Encoding) (tree, error) {
	type opened struct{ node, text int }
	t := tree{make([]label, 0, len(e)/5), make([]int32, 0, len(e)/5)}
	stack := make([]opened, 0, 32)
	text := make([]byte, 0, 256) // the labels of the open nodes so far
	for at := 0; at < len(e); at++ {
		switch b := e[at]; {
		case b != tokenMark && b != endMark:
			stack, text = append(stack, opened{t.len(), len(text)}), append(text, b)
			t.labels, t.sizes = append(t.labels, 0), append(t.sizes, 0)
		case len(stack) == 0:
			return tree{}, errDamaged
		case b == tokenMark:
			length, width := binary.Uvarint(e[at+1:])
			if width <= 0 || length > uint64(len(e)-at-1-width) {
				return tree{}, errDamaged
			}
			token, top := e[at:at+1+width+int(length)], stack[len(stack)-1]
			if rust.Kind(text[top.text]) == rust.RangeExpression || rust.Kind(text[top.text]) == rust.RangePattern {
				text = append(text, byte(min(t.len()-top.node, 2))) // tells a.. from ..a
			}
			if length != 1 || token[2] != ',' || rust.Kind(text[top.text]) == rust.Token {
				text = append(text, token...)
			}
			at += len(token) - 1
		default:
			top := stack[len(stack)-1]
			t.labels[top.node], t.sizes[top.node] = a.labelOf(text[top.text:]), int32(t.len()-top.node)
			stack, text = stack[:len(stack)-1], text[:top.text]
		}
	}
	if len(stack) > 0 {
		return tree{}, errDamaged
	}
	return t, nil
}

func (a alphabet) labelOf(text []byte) label {
	known, ok := a[string(text)]
	if !ok {
		known = label(len(a))
		a[string(text)] = known
	}
	return known
}
