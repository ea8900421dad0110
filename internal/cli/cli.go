// Package cli is the command line of Lagrangia: it turns arguments into calls of
// the library, and results into output and an exit code.
//
// Each command is a struct in a file of its own, listed in [grammar]. It answers
// once, through its [environment], with a value for --json and a
// [reports.Document] for people. Results go to standard output; progress,
// warnings and errors go to standard error. The scripts in testdata/script run
// every command through [Main].
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	_ "github.com/lagrangia/lagrangia/internal/rapidenv" // so that no variable can stop the command
	"github.com/lagrangia/lagrangia/internal/rescue"
	"github.com/lagrangia/lagrangia/reports"
)

var errInterrupted = errors.New("interrupted")

// Main runs one command line, given without the program's name.
func Main(args []string, stdout, stderr io.Writer) ExitCode {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks for an orderly end; a second one kills.
	context.AfterFunc(ctx, stop)

	env := &environment{stdout: stdout, stderr: stderr, json: slices.Contains(args, "--json")}
	if len(args) == 0 {
		Main([]string{"--help"}, stderr, stderr)
		return ExitFault
	}
	selected, err := parse(args, env)
	if err != nil {
		return env.fail(err)
	}
	if selected == nil {
		return ExitOK
	}
	var code ExitCode
	err = rescue.Run(func() (err error) {
		code, err = selected.run(withStrategyLog(ctx, stderr), env)
		return err
	})
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errInterrupted
	}
	if err != nil {
		return env.fail(err)
	}
	return code
}

// parse reads the global flags into env and gives the chosen command, or nil
// where --help or --version has already answered.
func parse(args []string, env *environment) (command, error) {
	var line grammar
	line.Falsify.Settings, line.Study.Settings = newSettingFlags(), newSettingFlags()
	answered := false
	parser, err := kong.New(&line,
		kong.Name("lagrangia"),
		kong.Description(description),
		kong.Vars{"version": "lagrangia " + version()},
		kong.Writers(env.stdout, env.stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: reports.Width}),
		kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(decodeDuration)),
		kong.TypeMapper(reflect.TypeFor[string](), kong.MapperFunc(decodeString)),
		kong.Exit(func(int) { answered = true }),
	)
	if err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(shieldExpressions(args))
	if answered {
		return nil, nil //nolint:nilerr // help needs none of the arguments that kong then misses
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nRun \"%s --help\" for usage", err, commandPath(err))
	}
	env.json, env.z3 = line.JSON, line.Z3
	for _, flag := range parsed.Flags() {
		if flag.Name == "format" && flag.Target.String() == string(jsonFormat) {
			env.json = true
		}
	}
	return parsed.Selected().Target.Addr().Interface().(command), nil
}

// commandPath names as much of the command as was understood before err.
func commandPath(err error) string {
	if failure, ok := errors.AsType[*kong.ParseError](err); ok && failure.Context.Selected() != nil {
		return failure.Context.Selected().FullPath()
	}
	return "lagrangia"
}
