package falsify

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustc"
)

// rejections holds what rustc says against the user's files, by their text.
type rejections map[string]string

// askRustc has rustc, where it is installed, check the user's files.
func askRustc(ctx context.Context, settings Settings, jobs int) (rejections, error) {
	var questions []rustc.Question
	ask := func(file SourceFile) {
		questions = append(questions, rustc.Question{Source: rustc.Source{Text: file.Source, Settings: rust.Settings{Edition: settings.Edition}}, Profile: rust.Dev})
	}
	for _, file := range slices.Concat(settings.Pool, settings.Pools) {
		ask(file)
	}
	if settings.Reference != nil {
		ask(*settings.Reference)
	}
	opinions, err := rustc.Check(ctx, questions, jobs)
	rejected := rejections{}
	for i, opinion := range opinions {
		if opinion.Answer == rustc.Rejected {
			rejected[questions[i].Text] = opinion.String()
		}
	}
	return rejected, err
}

// candidate parses one of the user's files, unless rustc has refused it.
func (r rejections) candidate(file SourceFile) (*rust.File, error) {
	if complaint, rejected := r[file.Source]; rejected {
		return nil, fmt.Errorf("%s: %s", file.Path, complaint)
	}
	return file.candidate()
}
