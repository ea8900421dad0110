package edits

// Kind is a sort of edit.
type Kind uint8

// The kinds of edit. Those up to Gut stay within one function; the rest change items.
const (
	RemoveRedundantAssignment Kind = iota
	DropGuard
	DropStatement
	DropLocal
	InlineLocal
	MergeGuards
	SplitGuard
	TakeBranch
	Shorten
	DropOperand
	NegateGuard
	NegateCondition
	ChangeOperator
	ChangeConstant
	ChangeInitialValue
	ChangeVariable
	SwapStatements
	AddRedundantAssignment
	InsertPhrase
	ReplaceStatement
	ReplaceExpression
	RenameLocal
	ExtractHelper
	InsertGuard
	InsertStatement
	Gut

	RemoveItem
	RemoveField
	RemoveAttribute
	InlineHelper
	InlineConstant
	MergeImpls
	RestoreType
	ReorderFields
	RenameField

	kindCount
)

// family describes a kind of edit and proposes its instances, in one function or among the items.
type family struct {
	name, description string
	inFunction        func(*proposal)
	amongItems        func(*Candidate, offer)
}

func (k Kind) family() family {
	if k <= Gut {
		return k.functionFamily()
	}
	return k.itemFamily()
}

func (k Kind) functionFamily() family {
	of := func(name string, propose func(*proposal), description string) family {
		return family{name: name, description: description, inFunction: propose}
	}
	switch k {
	case RemoveRedundantAssignment:
		return of("remove-redundant-assignment", dropRedundantAssignments, "deletes an assignment of a place to itself")
	case DropGuard:
		return of("drop-guard", dropGuards, "deletes a guard")
	case DropStatement:
		return of("drop-statement", dropStatements, "deletes any other statement")
	case DropLocal:
		return of("drop-local", dropLocals, "deletes a local with the statements that use it")
	case InlineLocal:
		return of("inline-local", inlineLocals, "puts a local's value in place of its uses")
	case MergeGuards:
		return of("merge-guards", mergeGuards, "joins two adjacent guards with `||`")
	case SplitGuard:
		return of("split-guard", splitGuards, "makes two guards of one with `||`")
	case TakeBranch:
		return of("take-branch", takeBranches, "replaces an `if` or a block by the contents of one branch, or drops an `else`")
	case Shorten:
		return of("shorten", shorten, "says the same more briefly: `+=`, `!=`, a tail for a `return`, one `if` for two, a guard for an `else`, one assignment for two")
	case DropOperand:
		return of("drop-operand", dropOperands, "keeps one side of an operator")
	case NegateGuard:
		return of("negate-guard", negateGuards, "negates a guard's condition")
	case NegateCondition:
		return of("negate-condition", negateConditions, "negates the condition of any other `if`")
	case ChangeOperator:
		return of("change-operator", changeOperators, "puts an operator, or a method such as `min`, in place of a like one")
	case ChangeConstant:
		return of("change-constant", changeConstants, "moves a number by one, or puts one of the action's constants in place of another")
	case ChangeInitialValue:
		return of("change-initial-value", changeInitialValues, "does the same in `new`")
	case ChangeVariable:
		return of("change-variable", changeVariables, "puts a field, a parameter or a local in place of another of its type")
	case SwapStatements:
		return of("swap-statements", swapStatements, "swaps two adjacent statements")
	case AddRedundantAssignment:
		return of("add-redundant-assignment", addRedundantAssignments, "assigns a field to itself")
	case InsertPhrase:
		return of("insert-phrase", insertPhrases, "inserts a guard, a simple statement or an empty `if` or loop of the action that the method lacks")
	case ReplaceStatement:
		return of("replace-statement", replaceStatements, "puts such a guard or statement in place of another")
	case ReplaceExpression:
		return of("replace-expression", replaceExpressions, "puts a condition, a result or an initial value of the spec in place of another")
	case RenameLocal:
		return of("rename-local", renameLocals, "gives a parameter or a local a fresh name, or the spec's")
	case ExtractHelper:
		return of("extract-helper", extractHelpers, "moves a condition or an assigned value into a method of its own")
	case InsertGuard:
		return of("insert-guard", insertGuards, "inserts a guard on a field or a parameter")
	case InsertStatement:
		return of("insert-statement", insertStatements, "inserts an assignment to a field, or repeats a statement")
	default:
		return of("gut-method", gut, "leaves a method nothing but `Ok`")
	}
}

func (k Kind) itemFamily() family {
	of := func(name string, propose func(*Candidate, offer), description string) family {
		return family{name: name, description: description, amongItems: propose}
	}
	switch k {
	case RemoveItem:
		return of("remove-item", removeItems, "deletes an item or a variant that no action needs")
	case RemoveField:
		return of("remove-field", removeFields, "deletes a field that is no state variable, with the statements that use it")
	case RemoveAttribute:
		return of("remove-attribute", removeAttributes, "deletes an attribute that compilation does not need")
	case InlineHelper:
		return of("inline-helper", inlineHelpers, "puts a helper's body in place of its calls, and deletes it")
	case InlineConstant:
		return of("inline-constant", inlineConstants, "puts a `const`'s value in place of its uses, and deletes it")
	case MergeImpls:
		return of("merge-impls", mergeImpls, "joins two `impl` blocks of one type")
	case RestoreType:
		return of("restore-type", restoreTypes, "declares a type of the spec that the file lacks")
	case ReorderFields:
		return of("reorder-fields", reorderFields, "swaps two adjacent fields of the machine")
	default:
		return of("rename-field", renameFields, "gives a field a fresh name, or the spec's")
	}
}

// String returns the kind's name, such as "drop-guard".
func (k Kind) String() string { return k.family().name }

// Description says what an edit of this kind does.
func (k Kind) Description() string { return k.family().description }

// Renames reports whether an edit of this kind changes nothing but a name.
func (k Kind) Renames() bool { return k == RenameLocal || k == RenameField }

// MoveKinds lists the kinds that make up a neighbourhood: all but those that only do harm.
func MoveKinds() []Kind {
	var kinds []Kind
	for k := range kindCount {
		if k.isMove() {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

func (k Kind) isMove() bool { return k != InsertGuard && k != InsertStatement && k != Gut }
