// Package kernel holds, in its folders, what a proof rests on.
package kernel

import "embed"

// Sources are the kernel's files, from which the verifier's version is derived.
//
//go:embed *
var Sources embed.FS
