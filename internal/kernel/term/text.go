package term

// Join puts two strings together.
func (b *Builder) Join(x, y *Term) *Term {
	mustBe(String, x, y)
	switch empty := b.Text(""); {
	case x == empty:
		return y
	case y == empty:
		return x
	case y.Op == OpJoin:
		return b.Join(b.Join(x, y.Args[0]), y.Args[1])
	case y.Op == OpConst && x.Op == OpJoin && x.Args[1].Op == OpConst:
		return b.Join(x.Args[0], b.Join(x.Args[1], y))
	}
	return b.primitive(OpJoin, String, 0, x, y)
}

// Chars is the length of a string in code points.
func (b *Builder) Chars(text *Term) *Term { return b.length(OpChars, text) }

// Bytes is the length of a string in UTF-8.
func (b *Builder) Bytes(text *Term) *Term { return b.length(OpBytes, text) }

func (b *Builder) length(op Op, text *Term) *Term {
	mustBe(String, text)
	return b.primitive(op, Int, 0, text)
}

// Within is OpSubstring, OpPrefix or OpSuffix: whether part occurs so in whole.
func (b *Builder) Within(op Op, whole, part *Term) *Term {
	mustBe(String, whole, part)
	return b.primitive(op, Bool, 0, whole, part)
}

// Decimal writes an integer.
func (b *Builder) Decimal(n *Term) *Term {
	mustBe(Int, n)
	return b.primitive(OpDecimal, String, 0, n)
}
