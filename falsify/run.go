package falsify

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
)

// Options say how a run is carried out. None of them changes a result.
type Options struct {
	Jobs   int // specs examined at once; 0 is one for each CPU
	Verify verify.Options
	// Wrap, if set, stands between the searches and each spec's verifier. The
	// separate solver that judges winners and draws never goes through it.
	Wrap harness.Wrapper
	// Proposer, if it has a command, adds to [Settings.Answers] what the run needs and does not find there.
	Proposer Proposer
}

func (o *Options) jobs() int {
	if o.Jobs <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return o.Jobs
}

// reuseSolvers has the run's many verifiers hand on their Z3 processes, until the function that it returns is called.
func (o *Options) reuseSolvers() (end func()) {
	if o.Verify.Spares != nil {
		return func() {}
	}
	o.Verify.Spares = new(verify.Spares)
	return o.Verify.Spares.Close
}

// Run examines every spec, judges the claim and shrinks the falsifiers. Specs that the clock cut short are listed as unfinished.
func Run(ctx context.Context, settings Settings, options Options) (Report, error) {
	var results []SpecResult
	err := Stream(ctx, settings, options, settings.Indices(), func(result SpecResult) error {
		results = append(results, result)
		return nil
	})
	if err != nil {
		return Report{}, err
	}
	report := Summarize(settings, results)
	report.Falsifiers, err = Shrink(ctx, settings, options, report)
	return report, err
}

// Indices yields the index of every spec.
func (s Settings) Indices() iter.Seq[int] {
	return func(yield func(int) bool) {
		for index := range s.Count() {
			if !yield(index) {
				return
			}
		}
	}
}

// Examine runs the experiment on the spec of one index.
func Examine(ctx context.Context, settings Settings, options Options, index int) (SpecResult, error) {
	var result SpecResult
	err := Stream(ctx, settings, options, slices.Values([]int{index}), func(only SpecResult) error {
		result = only
		return nil
	})
	return result, err
}

// Stream examines the specs of some indices in parallel. It asks for the next index
// only when a worker is free, and calls finished, never concurrently, as each
// spec ends. The first error stops it.
func Stream(ctx context.Context, settings Settings, options Options, indices iter.Seq[int], finished func(SpecResult) error) error {
	defer options.reuseSolvers()()
	e, err := prepare(ctx, settings, options)
	if err != nil {
		return err
	}
	if settings.Oracle {
		if e.oracle, err = oracle.New(ctx); err != nil {
			return err
		}
		defer e.oracle.Close()
	}
	group, working := errgroup.WithContext(ctx)
	var delivering sync.Mutex
	busy := make(chan struct{}, options.jobs())
	for index := range indices {
		busy <- struct{}{}
		group.Go(func() error {
			result, err := e.examine(working, index)
			if err != nil {
				return err // the slot stays taken, so nothing more starts before the group is cancelled
			}
			delivering.Lock()
			defer delivering.Unlock()
			if err := finished(result); err != nil {
				return err
			}
			<-busy
			return nil
		})
		select {
		case busy <- struct{}{}:
			<-busy
		case <-working.Done():
		}
		if working.Err() != nil {
			break
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// experiment is a run's settings, as its first cell has them, with the number of trials worked out.
type experiment struct {
	Settings
	cells    []cell
	options  Options
	oracle   *oracle.Oracle
	rejected rejections
	// detailed is the number of leading specs whose results carry falsifiers and curves.
	detailed int
}

const detailedSpecs = 64

func prepare(ctx context.Context, settings Settings, options Options) (experiment, error) {
	if err := settings.Admit(); err != nil {
		return experiment{}, err
	}
	options.Verify.Searching, options.Verify.Profile = true, rust.Dev // as in the claim's own tests
	options.Verify.Binding, options.Verify.Settings.Edition = settings.Binding, settings.Edition
	e := experiment{Settings: settings, options: options, detailed: detailedSpecs}
	var err error
	if e.rejected, err = askRustc(ctx, settings, options.Jobs); err != nil {
		return experiment{}, err
	}
	if settings.Trials == 0 {
		taking := e.Count()
		if 1 < taking && taking < enough { // here a spec that is left out could leave an arm short
			for index := range e.Indices() {
				result, err := e.visit(ctx, index, func(*examination) {})
				if err != nil {
					return experiment{}, err
				}
				taking -= count(result.LeftOut != "")
			}
		}
		settings.Trials = max(TrialsPerSpec, 1+(enough-1)/(min(max(taking, 1), enough)*len(e.seeds())))
	}
	if e.cells, err = settings.cells(); err == nil {
		e.Settings = e.cells[0].Settings
	}
	return e, err
}
