package cli

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/lagrangia/lagrangia/falsify"
)

type proposerFlags struct {
	Proposer        string        `group:"Your own Rust:" placeholder:"COMMAND" help:"Ask this program for each spec's pool, or with --moves proposer for moves. It reads and writes JSON lines."`
	ProposerTimeout time.Duration `group:"Your own Rust:" placeholder:"TIME" help:"Wait so long for each of its answers (default 1m)."`
}

func (f proposerFlags) proposer() falsify.Proposer {
	return falsify.Proposer{Command: f.Proposer, Timeout: f.ProposerTimeout}
}

// placeAnswers gives a proposer's answers a folder where the user has not. It is a new one, since old answers would be replayed.
func (f proposerFlags) placeAnswers(env *environment, settings *falsify.Settings, out string) (err error) {
	switch {
	case f.ProposerTimeout < 0:
		return errors.New("--proposer-timeout must not be negative")
	case f.Proposer == "" || settings.Answers != "":
		return nil
	case out != "":
		settings.Answers = filepath.Join(out, "answers")
	default:
		if settings.Answers, err = os.MkdirTemp(".", "answers-"); err != nil {
			return err
		}
	}
	env.note("the proposer's answers are recorded in %s", settings.Answers)
	return nil
}
