package rustc

import (
	"errors"
	"fmt"
	"slices"
)

// BatchModule names the module, and with ".rs" the file, of a member of a batch.
func BatchModule(slot int) string { return fmt.Sprint("candidate", slot) }

// CompileBatch has together compile members as the modules of one crate. After a [*Rejection], those that rustc
// blames go to alone, and the rest are tried again: the errors may have hidden others, of a later pass.
func CompileBatch[T any](members []T, alone func(T) error, together func([]T) error) error {
	if len(members) == 0 {
		return nil
	}
	err := together(members)
	rejection, rejected := errors.AsType[*Rejection](err)
	if !rejected {
		return err
	}
	var rest []T
	for slot, member := range members {
		blames := func(d Diagnostic) bool { return d.File == BatchModule(slot)+".rs" }
		if len(members) > 1 && !slices.ContainsFunc(rejection.Errors, blames) {
			rest = append(rest, member)
		} else if err := alone(member); err != nil {
			return err
		}
	}
	if len(rest) == len(members) { // the error lies in the standard library's code, say
		if err := CompileBatch(rest[:len(rest)/2], alone, together); err != nil {
			return err
		}
		rest = rest[len(rest)/2:]
	}
	return CompileBatch(rest, alone, together)
}
