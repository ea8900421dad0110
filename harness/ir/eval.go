package ir

import "slices"

// Evaluator runs a speck on concrete values. It holds no state, so any number of
// goroutines may share one.
type Evaluator struct {
	Speck *Speck
	Reals Reals
	// Supposing takes pseudo-code in an expression to be zero, for replaying a run that is known not to depend on it.
	Supposing bool

	starting bool // init is being run
}

// Status says how a step of the spec ends when integers are unbounded.
type Status string

// The ways in which a step ends.
const (
	Succeeded Status = "ok"
	Refused   Status = "refused" // a require failed
	// Stuck is an undefined step without a right outcome: it divided by zero, read
	// what is not there, or left a state or result that does not fit its type.
	Stuck Status = "stuck"
	// Unknown is a step that reached pseudo-code, depends on the order of a set, or
	// is more work than the evaluator will do.
	Unknown Status = "unknown"
)

// Outcome is what the spec does in one step.
type Outcome struct {
	Status Status
	// Undefined is set for a Stuck step, and for one that made an integer out of
	// range on the way. Succeeded or Refused is then the step's right outcome.
	Undefined bool
	Why       Note  // for an undefined or Unknown step
	Result    Value // where it Succeeded; the empty tuple if nothing is returned
	State     State // afterwards; nil where it is Stuck or Unknown
	// Postconditions covers every call that a step made, where it Succeeded. It has an entry,
	// by name, for each postcondition that did not hold, so any other name reads as [Holds].
	Postconditions map[string]Truth
}

// Truth is the value of a property.
type Truth uint8

// The values of a property.
const (
	Holds     Truth = iota
	Broken          // false, or it divides by zero or reads what is not there
	Undecided       // for the reasons that make a step [Unknown]
)

// Init runs the initialiser on the zero state. The clock has no reading yet, and counts as pseudo-code.
func (e Evaluator) Init() Outcome {
	zero := make(State, len(e.Speck.State))
	for i, variable := range e.Speck.State {
		zero[i] = variable.Type.Zero(e.Reals)
	}
	e.starting = true
	return e.inEveryOrder(&Action{Result: Unit, Body: e.Speck.Init}, zero, Call{})
}

// Step makes one call, which must name an action and give it arguments of the
// right types (see [Speck.ValidateCall]). It does not change state.
func (e Evaluator) Step(state State, call Call) Outcome {
	return e.inEveryOrder(e.Speck.Action(call.Action), state, call)
}

// InState evaluates a condition in one state. The values of a declarative
// speck's free variables follow those of its state variables.
func (e Evaluator) InState(cond *Expr, state State, now uint64) Truth {
	return e.Across(cond, state, state, now)
}

// Across evaluates a condition across a step: [OpOld] reads before, all else after.
func (e Evaluator) Across(cond *Expr, before, after State, now uint64) Truth {
	r := run{Evaluator: e, state: after, old: before, now: now}
	return r.truth(cond)
}

// maxWork bounds one evaluation, in operations. It keeps a loop over a huge range,
// or a value that doubles in a loop, from taking all time or memory.
const maxWork = 1 << 18

// run is one evaluation in progress.
type run struct {
	Evaluator
	state, old State
	now        uint64
	locals     []binding // innermost last
	result     Value
	overflow   *Expr // the first operation whose result did not fit
	work       int
	order      order

	postconditions map[string]Truth
	// postconditionWork is counted apart, so that a costly postcondition cannot make its step Unknown.
	postconditionWork int
}

type binding struct {
	name  string
	value Value
}

// halt is the panic that abandons an evaluation; [run.attempt] catches it.
type halt struct {
	status Status
	why    Note
}

func stuck(e *Expr, message string) halt { return halt{Stuck, Note{e.Pos, message}} }

func (r *run) attempt(evaluate func()) (halted *halt) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case halt:
			halted = &cause
		default:
			panic(cause)
		}
	}()
	evaluate()
	return nil
}

func (r *run) spend(work int, at Pos) {
	if r.work += work; r.work > maxWork {
		panic(halt{Unknown, Note{at, "this is more work than the evaluator does in one step"}})
	}
}

// truth is Undecided where the order of a set matters, as it can to a sum of floats.
func (r *run) truth(cond *Expr) Truth {
	start := *r
	truth := r.truthInOrder(cond)
	for _, other := range r.order.others() {
		again := start
		if again.order = other; again.truthInOrder(cond) != truth {
			return Undecided
		}
	}
	return truth
}

func (r *run) truthInOrder(cond *Expr) Truth {
	var holds bool
	switch halted := r.attempt(func() { holds = r.eval(cond).Bool() }); {
	case halted != nil && halted.status == Unknown:
		return Undecided
	case holds:
		return Holds
	default:
		return Broken
	}
}

// perform runs an action from the state r.old.
func (r *run) perform(action *Action, args []Value) Outcome {
	r.state, r.result = slices.Clone(r.old), TupleValue()
	var end flow
	if halted := r.attempt(func() { end = r.enter(action, args) }); halted != nil {
		return Outcome{Status: halted.status, Undefined: halted.status == Stuck, Why: halted.why}
	}
	outcome := Outcome{Status: Refused, State: r.old}
	if r.overflow != nil {
		outcome.Undefined = true
		outcome.Why = Note{r.overflow.Pos, "the value does not fit in " + r.overflow.Type.String()}
	}
	if end == refusing {
		return outcome
	}
	if outcome.Undefined && (!action.Result.Contains(r.result) || !containsAll(r.Speck.State, r.state)) {
		return Outcome{Status: Stuck, Undefined: true, Why: outcome.Why}
	}
	r.readPostconditions(action)
	outcome.Status, outcome.State, outcome.Result, outcome.Postconditions = Succeeded, r.state, r.result, r.postconditions
	return outcome
}

// readPostconditions records how a call that began in the state r.old has kept its promises.
func (r *run) readPostconditions(action *Action) {
	for _, post := range action.Postconditions {
		reader := run{Evaluator: r.Evaluator, state: r.state, old: r.old, now: r.now, locals: r.locals, result: r.result, work: r.postconditionWork}
		truth := reader.truth(post.Cond)
		if r.postconditionWork = reader.work; truth == Holds || r.postconditions[post.Name] == Broken {
			continue
		}
		if r.postconditions == nil {
			r.postconditions = map[string]Truth{}
		}
		r.postconditions[post.Name] = truth
	}
}
