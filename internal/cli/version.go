package cli

import "runtime/debug"

// release is set by the linker in a build made by the Makefile.
var release string

// version names this build: the release, or else what Go recorded of the checkout.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
