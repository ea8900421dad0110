package lift

import (
	"fmt"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// FaultKind says why Rust could not be lifted.
type FaultKind string

// The kinds of fault. Where rustc has accepted a file, one of Syntax or Type only means that it was not understood.
const (
	Syntax      FaultKind = "syntax"      // rustc cannot parse it
	Type        FaultKind = "type"        // a name or a type is wrong in code that an action reaches
	Shape       FaultKind = "shape"       // the struct, new or a method is missing or has the wrong signature
	Unsupported FaultKind = "unsupported" // a construct that is not modelled
)

// Fault is the reason why a file or a method was not lifted.
type Fault struct {
	Kind    FaultKind
	Pos     rust.Position // zero where the fault has no place
	Message string
	// Mend is the flag, or the lines of adapter, that would mend a fault of Shape. Others are the rest of those.
	Mend   string
	Others []*Fault
}

// Error gives "line:column: message".
func (f *Fault) Error() string {
	if f.Pos == (rust.Position{}) {
		return f.Message
	}
	return f.Pos.String() + ": " + f.Message
}

// raise abandons the work in hand, as far as the nearest attempt.
func raise(kind FaultKind, pos rust.Position, format string, args ...any) {
	panic(&Fault{Kind: kind, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// raiseAgain raises a fault that was kept, if there is one.
func (f *Fault) raiseAgain() {
	if f != nil {
		panic(f)
	}
}

// reject raises what looks like an error in the program.
func reject(pos rust.Position, format string, args ...any) { raise(Type, pos, format, args...) }

// decline raises a construct that is not modelled. The format names the construct.
func decline(pos rust.Position, format string, args ...any) {
	raise(Unsupported, pos, format+" is not modelled", args...)
}

// attempt runs work and returns the fault that it raised, if any.
func attempt(work func()) (fault *Fault) {
	defer func() {
		if raised := recover(); raised != nil {
			var isFault bool
			if fault, isFault = raised.(*Fault); !isFault {
				panic(raised)
			}
		}
	}()
	work()
	return nil
}

// once is work that is done when first needed, and whose fault is raised again at each later need.
type once struct {
	started, finished bool
	fault             *Fault
}

func (o *once) do(pos rust.Position, name string, work func()) {
	if !o.started {
		o.started = true
		o.fault = attempt(work)
		o.finished = true
	}
	if !o.finished {
		decline(pos, "`%s`, which is defined through itself,", name)
	}
	o.fault.raiseAgain()
}

// fail makes every need of the work raise a fault.
func (o *once) fail(fault *Fault) { *o = once{true, true, fault} }
