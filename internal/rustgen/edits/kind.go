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

var families = [kindCount]family{
	RemoveRedundantAssignment: {"remove-redundant-assignment", "deletes an assignment of a place to itself", dropRedundantAssignments, nil},
	DropGuard:                 {"drop-guard", "deletes a guard", dropGuards, nil},
	DropStatement:             {"drop-statement", "deletes any other statement", dropStatements, nil},
	DropLocal:                 {"drop-local", "deletes a local with the statements that use it", dropLocals, nil},
	InlineLocal:               {"inline-local", "puts a local's value in place of its uses", inlineLocals, nil},
	MergeGuards:               {"merge-guards", "joins two adjacent guards with `||`", mergeGuards, nil},
	SplitGuard:                {"split-guard", "makes two guards of one with `||`", splitGuards, nil},
	TakeBranch:                {"take-branch", "replaces an `if` or a block by the contents of one branch, or drops an `else`", takeBranches, nil},
	Shorten:                   {"shorten", "says the same more briefly: `+=`, `!=`, a tail for a `return`, one `if` for two, a guard for an `else`, one assignment for two", shorten, nil},
	DropOperand:               {"drop-operand", "keeps one side of an operator", dropOperands, nil},
	NegateGuard:               {"negate-guard", "negates a guard's condition", negateGuards, nil},
	NegateCondition:           {"negate-condition", "negates the condition of any other `if`", negateConditions, nil},
	ChangeOperator:            {"change-operator", "puts an operator, or a method such as `min`, in place of a like one", changeOperators, nil},
	ChangeConstant:            {"change-constant", "moves a number by one, or puts one of the action's constants in place of another", changeConstants, nil},
	ChangeInitialValue:        {"change-initial-value", "does the same in `new`", changeInitialValues, nil},
	ChangeVariable:            {"change-variable", "puts a field, a parameter or a local in place of another of its type", changeVariables, nil},
	SwapStatements:            {"swap-statements", "swaps two adjacent statements", swapStatements, nil},
	AddRedundantAssignment:    {"add-redundant-assignment", "assigns a field to itself", addRedundantAssignments, nil},
	InsertPhrase:              {"insert-phrase", "inserts a guard, a simple statement or an empty `if` or loop of the action that the method lacks", insertPhrases, nil},
	ReplaceStatement:          {"replace-statement", "puts such a guard or statement in place of another", replaceStatements, nil},
	ReplaceExpression:         {"replace-expression", "puts a condition, a result or an initial value of the spec in place of another", replaceExpressions, nil},
	RenameLocal:               {"rename-local", "gives a parameter or a local a fresh name, or the spec's", renameLocals, nil},
	ExtractHelper:             {"extract-helper", "moves a condition or an assigned value into a method of its own", extractHelpers, nil},
	InsertGuard:               {"insert-guard", "inserts a guard on a field or a parameter", insertGuards, nil},
	InsertStatement:           {"insert-statement", "inserts an assignment to a field, or repeats a statement", insertStatements, nil},
	Gut:                       {"gut-method", "leaves a method nothing but `Ok`", gut, nil},

	RemoveItem:      {"remove-item", "deletes an item or a variant that no action needs", nil, removeItems},
	RemoveField:     {"remove-field", "deletes a field that is no state variable, with the statements that use it", nil, removeFields},
	RemoveAttribute: {"remove-attribute", "deletes an attribute that compilation does not need", nil, removeAttributes},
	InlineHelper:    {"inline-helper", "puts a helper's body in place of its calls, and deletes it", nil, inlineHelpers},
	InlineConstant:  {"inline-constant", "puts a `const`'s value in place of its uses, and deletes it", nil, inlineConstants},
	MergeImpls:      {"merge-impls", "joins two `impl` blocks of one type", nil, mergeImpls},
	RestoreType:     {"restore-type", "declares a type of the spec that the file lacks", nil, restoreTypes},
	ReorderFields:   {"reorder-fields", "swaps two adjacent fields of the machine", nil, reorderFields},
	RenameField:     {"rename-field", "gives a field a fresh name, or the spec's", nil, renameFields},
}

// String returns the kind's name, such as "drop-guard".
func (k Kind) String() string { return families[k].name }

// Description says what an edit of this kind does.
func (k Kind) Description() string { return families[k].description }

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
