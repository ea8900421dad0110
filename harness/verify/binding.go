package verify

// Binding says how a candidate answers to a speck. The zero value binds by names and types alone.
type Binding struct {
	Type string // the path of the machine's type, from the root of the crate
	New  string // the Rust expression that makes it, read in the machine's module
	// Adapter is the source of Rust items that are read as if they ended the machine's module, and AdapterName is
	// what locations call it.
	Adapter, AdapterName string
	Hide                 []string // state variables that are not compared
}

// NewExpression is the file of a [Location] inside [Binding.New].
const NewExpression = "--new"
