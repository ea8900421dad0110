package speckdl

// Input past one of these limits is refused with an [*Error].
const (
	MaxSourceBytes = 2 << 20 // of a file together with all that it imports
	MaxImportDepth = 32      // files in a chain of imports
	MaxImports     = 1000    // imports followed in all
	MaxDigits      = 100     // in a number
	MaxNesting     = 200     // brackets, blocks, types or calls of actions within one another
	MaxDepth       = 1000    // levels of an expression, or of statements; each operator of a chain and each else if is a level
	MaxTypeSize    = 4096    // parts of a type with every name written out
	MaxCalls       = 10_000  // calls of other actions that one action makes, directly or not
	MaxExpressions = 1 << 21 // in a speck, with every property that another one names written out
)
