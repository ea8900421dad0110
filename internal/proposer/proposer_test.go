package proposer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAnswersAndFailuresReplayWithoutTheProgram(t *testing.T) {
	for _, c := range []struct {
		program Program
		failure string
	}{
		{Program{Command: `while read -r line; do echo '{"candidates": ["a", "b"]}'; done`}, ""},
		{Program{Command: "exit 1"}, "ended without an answer"},
		{Program{Command: "read -r line; echo hello"}, `answered "hello"`},
		{Program{Command: "read -r line; echo {}"}, `answered "{}"`},
		{Program{Command: "read -r line; head -c 17000000 /dev/zero"}, "longer than 16 MiB"},
		{Program{Command: "sleep 600", Timeout: time.Millisecond}, "no answer within"},
	} {
		live := Session{Program: c.program, Dir: t.TempDir()}
		answer, err := live.Ask(t.Context(), Request{Spec: "s"})
		live.Close()
		if err != nil || !strings.Contains(answer.Failure, c.failure) || (c.failure == "") != slices.Equal(answer.Candidates, []string{"a", "b"}) {
			t.Errorf("%s: %+v, %v", c.program.Command, answer, err)
		}
		replay := Session{Dir: live.Dir}
		if again, err := replay.Ask(t.Context(), Request{Spec: "s"}); err != nil || fmt.Sprint(again) != fmt.Sprint(answer) {
			t.Errorf("%s replays as %+v, %v", c.program.Command, again, err)
		}
		if _, err := replay.Ask(t.Context(), Request{Spec: "s", Parent: &Parent{}}); err == nil {
			t.Error("a request that was never made has an answer")
		}
	}
}

func TestABrokenProgramIsGivenUp(t *testing.T) {
	s := Session{Program: Program{Command: "exit 1"}, Dir: t.TempDir()}
	for i := range patience + 1 {
		answer, err := s.Ask(t.Context(), Request{Spec: fmt.Sprint(i)})
		if err != nil || strings.Contains(answer.Failure, "no more") != (i == patience) {
			t.Errorf("request %d: %+v, %v", i, answer, err)
		}
	}
}
