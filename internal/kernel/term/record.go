package term

// Tuple makes a record, or without fields the unit value.
func (b *Builder) Tuple(fields ...*Term) *Term {
	sorts := make([]*Sort, len(fields))
	for i, field := range fields {
		sorts[i] = field.Sort
	}
	sort := Unit
	if len(fields) > 0 {
		sort = TupleSort(sorts...)
	}
	return b.tupleOf(sort, func(i int) *Term { return fields[i] })
}

func (b *Builder) tupleOf(sort *Sort, field func(i int) *Term) *Term {
	fields := make([]*Term, len(sort.Parts))
	copiesOne := len(fields) > 0
	for i := range fields {
		f := field(i)
		mustBe(sort.Parts[i], f)
		fields[i] = f
		copiesOne = copiesOne && f.Op == OpField && f.Index == i && f.Args[0].Sort == sort && f.Args[0] == fields[0].Args[0]
	}
	if copiesOne {
		return fields[0].Args[0]
	}
	return b.node(OpTuple, sort, fields...)
}

// Field reads a tuple.
func (b *Builder) Field(tuple *Term, index int) *Term {
	if tuple.Op == OpTuple {
		return tuple.Args[index]
	}
	return b.intern(&Term{Op: OpField, Sort: tuple.Sort.Parts[index], Index: index}, []*Term{tuple})
}

// With is a tuple with one field replaced.
func (b *Builder) With(tuple *Term, index int, value *Term) *Term {
	return b.tupleOf(tuple.Sort, func(i int) *Term {
		if i == index {
			return value
		}
		return b.Field(tuple, i)
	})
}

// Maybe is the optional that holds content where present is true.
func (b *Builder) Maybe(present, content *Term) *Term {
	mustBe(Bool, present)
	switch {
	case present == b.False:
		content = b.Zero(content.Sort)
	case present.Op == OpIsSome && content.Op == OpUnwrap && present.Args[0] == content.Args[0]:
		return present.Args[0]
	}
	return b.node(OpMaybe, OptionSort(content.Sort), present, content)
}

// Some is a present optional.
func (b *Builder) Some(content *Term) *Term { return b.Maybe(b.True, content) }

// None is the absent optional with the given sort of content.
func (b *Builder) None(content *Sort) *Term { return b.Maybe(b.False, b.Zero(content)) }

// IsSome says that an optional is present.
func (b *Builder) IsSome(optional *Term) *Term {
	if optional.Op == OpMaybe {
		return optional.Args[0]
	}
	return b.node(OpIsSome, Bool, optional)
}

// Unwrap is the content of a present optional.
func (b *Builder) Unwrap(optional *Term) *Term {
	if optional.Op == OpMaybe {
		return optional.Args[1]
	}
	return b.node(OpUnwrap, optional.Sort.Elem(), optional)
}

func (b *Builder) iteOption(cond, then, otherwise *Term) *Term {
	present := b.Ite(cond, b.IsSome(then), b.IsSome(otherwise))
	switch b.False {
	case b.IsSome(then):
		return b.Maybe(present, b.Unwrap(otherwise))
	case b.IsSome(otherwise):
		return b.Maybe(present, b.Unwrap(then))
	default:
		return b.Maybe(present, b.Ite(cond, b.Unwrap(then), b.Unwrap(otherwise)))
	}
}
