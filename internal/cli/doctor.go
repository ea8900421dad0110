package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/lagrangia/lagrangia/internal/doctor"
	"github.com/lagrangia/lagrangia/reports"
)

type doctorCommand struct{}

func (*doctorCommand) Help() string {
	return `Only Z3 is required. The others add checks.

Examples:

	lagrangia doctor
	lagrangia doctor --json

Exit codes: 0 every program works; 1 one is missing or broken.`
}

func (*doctorCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	tools := doctor.Examine(ctx, env.z3)
	if err := ctx.Err(); err != nil {
		return ExitFault, err
	}
	code := ExitOK
	var rows [][]string
	var advice []string
	for _, tool := range tools {
		state := cmp.Or(tool.Version, "found")
		switch {
		case !tool.Found:
			state = "missing"
		case !tool.Works():
			state = "broken"
			advice = append(advice, tool.Name+": "+tool.Problem)
		}
		if !tool.Works() {
			code = ExitFinding
		}
		rows = append(rows, []string{tool.Name, state, tool.Purpose, tool.Install})
	}
	answer := struct {
		Tools []doctor.Tool `json:"tools"`
	}{tools}
	return code, env.answer(answer, func() *reports.Document {
		var doc reports.Document
		doc.Table([]string{"program", "version", "for", "to install"}, rows)
		if len(advice) > 0 {
			doc.Paragraph("%s", strings.Join(advice, "\n"))
		}
		return &doc
	})
}
