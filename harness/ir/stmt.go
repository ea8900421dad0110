package ir

// Stmt is a statement of an action or of init. Each sees the effects of those before it.
type Stmt interface{ stmt() }

// Require refuses the whole action, undoing its writes, unless Cond holds.
type Require struct {
	Cond *Expr
}

// Let binds a local to a copy of Value until the end of the enclosing block.
type Let struct {
	Name  string
	Value *Expr
}

// Assign stores Value, which is evaluated first, in Target: an OpState or OpLocal
// under any chain of OpField, OpIndex and OpUnwrap. An outermost OpIndex on a map
// inserts or overwrites; every other part of the chain must exist already.
type Assign struct {
	Target *Expr
	Value  *Expr
}

// If runs one of two blocks.
type If struct {
	Cond       *Expr
	Then, Else []Stmt
}

// For runs Body once per element of the set or list that Over is on entry. Over a
// set the outcome is unknown if it depends on the order.
type For struct {
	Name string
	Over *Expr
	Body []Stmt
	Pos  Pos
}

// Return ends the action successfully. Value is nil where the action returns
// nothing. An action that returns something does so on every path.
type Return struct {
	Value *Expr
}

// Emit logs an event. No property reads the log, but evaluating the payload can be undefined.
type Emit struct {
	Event  string
	Fields []string
	Values []*Expr
}

// Invoke runs another action of the speck, never recursively, and drops its
// result. If that action is refused, so is the caller.
type Invoke struct {
	Action string
	Args   []*Expr
}

// Unmodelled is pseudo-code in a statement's place. It may do anything at all.
type Unmodelled struct {
	Note Note
}

func (*Require) stmt()    {}
func (*Let) stmt()        {}
func (*Assign) stmt()     {}
func (*If) stmt()         {}
func (*For) stmt()        {}
func (*Return) stmt()     {}
func (*Emit) stmt()       {}
func (*Invoke) stmt()     {}
func (*Unmodelled) stmt() {}
