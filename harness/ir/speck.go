package ir

// Speck is one state machine with its properties. It is immutable once built.
type Speck struct {
	Name       string
	Types      []*Type // every enum, record and opaque type, each after those that it uses
	State      []Var
	Free       []Var  // the input and output variables of a declarative speck
	Init       []Stmt // runs on the zero state
	Actions    []*Action
	Properties []Property // postconditions stand in their actions
	Warnings   []Note
}

// Action is one way in which the state can change.
type Action struct {
	Name   string
	Role   Role
	Params []Var
	Result *Type // Unit where it returns nothing
	Body   []Stmt
	// Postconditions are read when the action succeeds. They see the final state,
	// OpResult, and the parameters and outermost locals as they then stand.
	Postconditions []Property
	Pos            Pos
}

// Role says who takes an action.
type Role uint8

// The roles of an action.
const (
	RoleMethod      Role = iota // a step, for which a candidate has a method
	RoleEnvironment             // an await transition: a step that sets the stage variable on both sides
	RoleUnlisted                // left out of next: no step, and needs no method
)

// Property is one claim that a speck makes about itself.
type Property struct {
	Name string // unique within the speck
	Kind PropertyKind
	Cond *Expr
	Pos  Pos
}

// PropertyKind says when a property is meant to hold.
type PropertyKind string

// The kinds of property.
const (
	Invariant     PropertyKind = "invariant"     // in every reachable state
	Constraint    PropertyKind = "constraint"    // the same; a premise where the speck is declarative
	StepProperty  PropertyKind = "step"          // across every successful step
	Postcondition PropertyKind = "postcondition" // after every successful call of its action
	Eventually    PropertyKind = "eventually"    // in some state of some run
)

// Action finds an action by name, or gives nil.
func (s *Speck) Action(name string) *Action {
	for _, action := range s.Actions {
		if action.Name == name {
			return action
		}
	}
	return nil
}

// Postconditions lists those of all actions, in order.
func (s *Speck) Postconditions() []Property {
	var all []Property
	for _, action := range s.Actions {
		all = append(all, action.Postconditions...)
	}
	return all
}

// Steps lists the actions that a run may take.
func (s *Speck) Steps() []*Action {
	var steps []*Action
	for _, action := range s.Actions {
		if action.Role != RoleUnlisted {
			steps = append(steps, action)
		}
	}
	return steps
}

// State holds a value for each state variable, in declaration order.
type State []Value

// Call is one step of a run.
type Call struct {
	Action string  `json:"action"`
	Args   []Value `json:"args"`
	Now    uint64  `json:"now,omitempty"` // the clock during the call
}
