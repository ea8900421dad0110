package rescue_test

import (
	"errors"
	"io"
	"testing"

	"github.com/lagrangia/lagrangia/internal/rescue"
)

func TestAPanicBecomesAnErrorThatNamesItsPlace(t *testing.T) {
	err := rescue.Run(func() error {
		defer func() { panic(recover()) }()
		return []error{}[len(t.Name())]
	})
	if bug, ok := errors.AsType[*rescue.Bug](err); !ok || bug.Place != "rescue/rescue_test.go:14" {
		t.Errorf("got %v", err)
	}
}

func TestAnErrorPassesThrough(t *testing.T) {
	if err := rescue.Run(func() error { return io.EOF }); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}
