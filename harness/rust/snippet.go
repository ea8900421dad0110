package rust

import "strings"

// ParseExpression parses one expression. Like every snippet, its nodes have no position.
func ParseExpression(text string) (*Node, error) {
	return parseSnippet("const _: T = ", text, ";", func(item *Node) *Node { return item.Field(RoleValue) })
}

// ParseItem parses one item, or one member of an impl block, without attributes.
func ParseItem(text string) (*Node, error) {
	return parseSnippet("", text, "", func(item *Node) *Node { return item })
}

// ParseType parses one type.
func ParseType(text string) (*Node, error) {
	return parseSnippet("type T = ", text, ";", func(item *Node) *Node { return item.Field(RoleType) })
}

// ParseItemsAt parses what a macro expands to, into a SourceFile whose nodes all have the position of the call.
func ParseItemsAt(text string, call Position) (*Node, error) {
	file, err := Parse([]byte(text))
	if err != nil {
		return nil, err
	}
	return placed(file.root, call), nil
}

func placed(root *Node, at Position) *Node {
	for n := range root.All() {
		n.line, n.column = int32(at.Line), int32(at.Column)
	}
	return root
}

func parseSnippet(before, text, after string, extract func(item *Node) *Node) (*Node, error) {
	file, err := Parse([]byte(before + text + "\n" + after))
	if err != nil {
		return nil, err
	}
	n := extract(only(file.root))
	if n == nil {
		return nil, syntaxErrorAt(text, 0, "expected exactly one construct in `"+strings.TrimSpace(text)+"`")
	}
	return placed(n, Position{}), nil
}

func only(list *Node) *Node {
	if len(list.Children()) != 1 {
		return nil
	}
	return list.children[0]
}
