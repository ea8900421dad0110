package rust

// Kind says which construct a Node is. Kinds bear the names that tree-sitter-rust gives them.
type Kind uint8

// The kinds of node. None is the kind of a nil Node; Token is punctuation or a keyword inside a token tree;
// Wildcard is the pattern _.
const (
	None Kind = iota
	Token
	Wildcard
	AbstractType
	Arguments
	ArrayExpression
	ArrayType
	AssignmentExpression
	AssociatedType
	AsyncBlock
	Attribute
	AttributeItem
	AwaitExpression
	BaseFieldInitializer
	BinaryExpression
	Block
	BooleanLiteral
	BoundedType
	BracketedType
	BreakExpression
	CallExpression
	CapturedPattern
	CharLiteral
	ClosureExpression
	ClosureParameters
	CompoundAssignmentExpr
	ConstBlock
	ConstItem
	ConstParameter
	ContinueExpression
	Crate
	DeclarationList
	DynamicType
	ElseClause
	EmptyStatement
	EnumItem
	EnumVariant
	EnumVariantList
	ExpressionStatement
	ExternCrateDeclaration
	ExternModifier
	FieldDeclaration
	FieldDeclarationList
	FieldExpression
	FieldIdentifier
	FieldInitializer
	FieldInitializerList
	FieldPattern
	FloatLiteral
	ForExpression
	ForLifetimes
	ForeignModItem
	FragmentSpecifier
	FunctionItem
	FunctionModifiers
	FunctionSignatureItem
	FunctionType
	GenBlock
	GenericFunction
	GenericPattern
	GenericType
	GenericTypeWithTurbofish
	HigherRankedTraitBound
	Identifier
	IfExpression
	ImplItem
	IndexExpression
	InnerAttributeItem
	IntegerLiteral
	Label
	LetChain
	LetCondition
	LetDeclaration
	Lifetime
	LifetimeParameter
	LoopExpression
	MacroDefinition
	MacroInvocation
	MacroRule
	MatchArm
	MatchBlock
	MatchExpression
	MatchPattern
	Metavariable
	ModItem
	MutPattern
	MutableSpecifier
	NegativeLiteral
	NeverType
	OrPattern
	OrderedFieldDeclarationList
	Parameter
	Parameters
	ParenthesizedExpression
	PointerType
	PrimitiveType
	QualifiedType
	RangeExpression
	RangePattern
	RawStringLiteral
	RefPattern
	ReferenceExpression
	ReferencePattern
	ReferenceType
	RemainingFieldPattern
	RemovedTraitBound
	ReturnExpression
	ScopedIdentifier
	ScopedTypeIdentifier
	ScopedUseList
	Self
	SelfParameter
	ShorthandFieldIdentifier
	ShorthandFieldInitializer
	SlicePattern
	SourceFile
	StaticItem
	StringLiteral
	StructExpression
	StructItem
	StructPattern
	Super
	TokenBindingPattern
	TokenRepetition
	TokenRepetitionPattern
	TokenTree
	TokenTreePattern
	TraitBounds
	TraitItem
	TryBlock
	TryExpression
	TupleExpression
	TuplePattern
	TupleStructPattern
	TupleType
	TypeArguments
	TypeBinding
	TypeCastExpression
	TypeIdentifier
	TypeItem
	TypeParameter
	TypeParameters
	UnaryExpression
	UnionItem
	UnitExpression
	UnitType
	UnsafeBlock
	UseAsClause
	UseBounds
	UseDeclaration
	UseList
	UseWildcard
	VariadicParameter
	VisibilityModifier
	WhereClause
	WherePredicate
	WhileExpression
	YieldExpression
)

var kindNames = [...]string{
	None:                        "none",
	Token:                       "token",
	Wildcard:                    "wildcard",
	AbstractType:                "abstract_type",
	Arguments:                   "arguments",
	ArrayExpression:             "array_expression",
	ArrayType:                   "array_type",
	AssignmentExpression:        "assignment_expression",
	AssociatedType:              "associated_type",
	AsyncBlock:                  "async_block",
	Attribute:                   "attribute",
	AttributeItem:               "attribute_item",
	AwaitExpression:             "await_expression",
	BaseFieldInitializer:        "base_field_initializer",
	BinaryExpression:            "binary_expression",
	Block:                       "block",
	BooleanLiteral:              "boolean_literal",
	BoundedType:                 "bounded_type",
	BracketedType:               "bracketed_type",
	BreakExpression:             "break_expression",
	CallExpression:              "call_expression",
	CapturedPattern:             "captured_pattern",
	CharLiteral:                 "char_literal",
	ClosureExpression:           "closure_expression",
	ClosureParameters:           "closure_parameters",
	CompoundAssignmentExpr:      "compound_assignment_expr",
	ConstBlock:                  "const_block",
	ConstItem:                   "const_item",
	ConstParameter:              "const_parameter",
	ContinueExpression:          "continue_expression",
	Crate:                       "crate",
	DeclarationList:             "declaration_list",
	DynamicType:                 "dynamic_type",
	ElseClause:                  "else_clause",
	EmptyStatement:              "empty_statement",
	EnumItem:                    "enum_item",
	EnumVariant:                 "enum_variant",
	EnumVariantList:             "enum_variant_list",
	ExpressionStatement:         "expression_statement",
	ExternCrateDeclaration:      "extern_crate_declaration",
	ExternModifier:              "extern_modifier",
	FieldDeclaration:            "field_declaration",
	FieldDeclarationList:        "field_declaration_list",
	FieldExpression:             "field_expression",
	FieldIdentifier:             "field_identifier",
	FieldInitializer:            "field_initializer",
	FieldInitializerList:        "field_initializer_list",
	FieldPattern:                "field_pattern",
	FloatLiteral:                "float_literal",
	ForExpression:               "for_expression",
	ForLifetimes:                "for_lifetimes",
	ForeignModItem:              "foreign_mod_item",
	FragmentSpecifier:           "fragment_specifier",
	FunctionItem:                "function_item",
	FunctionModifiers:           "function_modifiers",
	FunctionSignatureItem:       "function_signature_item",
	FunctionType:                "function_type",
	GenBlock:                    "gen_block",
	GenericFunction:             "generic_function",
	GenericPattern:              "generic_pattern",
	GenericType:                 "generic_type",
	GenericTypeWithTurbofish:    "generic_type_with_turbofish",
	HigherRankedTraitBound:      "higher_ranked_trait_bound",
	Identifier:                  "identifier",
	IfExpression:                "if_expression",
	ImplItem:                    "impl_item",
	IndexExpression:             "index_expression",
	InnerAttributeItem:          "inner_attribute_item",
	IntegerLiteral:              "integer_literal",
	Label:                       "label",
	LetChain:                    "let_chain",
	LetCondition:                "let_condition",
	LetDeclaration:              "let_declaration",
	Lifetime:                    "lifetime",
	LifetimeParameter:           "lifetime_parameter",
	LoopExpression:              "loop_expression",
	MacroDefinition:             "macro_definition",
	MacroInvocation:             "macro_invocation",
	MacroRule:                   "macro_rule",
	MatchArm:                    "match_arm",
	MatchBlock:                  "match_block",
	MatchExpression:             "match_expression",
	MatchPattern:                "match_pattern",
	Metavariable:                "metavariable",
	ModItem:                     "mod_item",
	MutPattern:                  "mut_pattern",
	MutableSpecifier:            "mutable_specifier",
	NegativeLiteral:             "negative_literal",
	NeverType:                   "never_type",
	OrPattern:                   "or_pattern",
	OrderedFieldDeclarationList: "ordered_field_declaration_list",
	Parameter:                   "parameter",
	Parameters:                  "parameters",
	ParenthesizedExpression:     "parenthesized_expression",
	PointerType:                 "pointer_type",
	PrimitiveType:               "primitive_type",
	QualifiedType:               "qualified_type",
	RangeExpression:             "range_expression",
	RangePattern:                "range_pattern",
	RawStringLiteral:            "raw_string_literal",
	RefPattern:                  "ref_pattern",
	ReferenceExpression:         "reference_expression",
	ReferencePattern:            "reference_pattern",
	ReferenceType:               "reference_type",
	RemainingFieldPattern:       "remaining_field_pattern",
	RemovedTraitBound:           "removed_trait_bound",
	ReturnExpression:            "return_expression",
	ScopedIdentifier:            "scoped_identifier",
	ScopedTypeIdentifier:        "scoped_type_identifier",
	ScopedUseList:               "scoped_use_list",
	Self:                        "self",
	SelfParameter:               "self_parameter",
	ShorthandFieldIdentifier:    "shorthand_field_identifier",
	ShorthandFieldInitializer:   "shorthand_field_initializer",
	SlicePattern:                "slice_pattern",
	SourceFile:                  "source_file",
	StaticItem:                  "static_item",
	StringLiteral:               "string_literal",
	StructExpression:            "struct_expression",
	StructItem:                  "struct_item",
	StructPattern:               "struct_pattern",
	Super:                       "super",
	TokenBindingPattern:         "token_binding_pattern",
	TokenRepetition:             "token_repetition",
	TokenRepetitionPattern:      "token_repetition_pattern",
	TokenTree:                   "token_tree",
	TokenTreePattern:            "token_tree_pattern",
	TraitBounds:                 "trait_bounds",
	TraitItem:                   "trait_item",
	TryBlock:                    "try_block",
	TryExpression:               "try_expression",
	TupleExpression:             "tuple_expression",
	TuplePattern:                "tuple_pattern",
	TupleStructPattern:          "tuple_struct_pattern",
	TupleType:                   "tuple_type",
	TypeArguments:               "type_arguments",
	TypeBinding:                 "type_binding",
	TypeCastExpression:          "type_cast_expression",
	TypeIdentifier:              "type_identifier",
	TypeItem:                    "type_item",
	TypeParameter:               "type_parameter",
	TypeParameters:              "type_parameters",
	UnaryExpression:             "unary_expression",
	UnionItem:                   "union_item",
	UnitExpression:              "unit_expression",
	UnitType:                    "unit_type",
	UnsafeBlock:                 "unsafe_block",
	UseAsClause:                 "use_as_clause",
	UseBounds:                   "use_bounds",
	UseDeclaration:              "use_declaration",
	UseList:                     "use_list",
	UseWildcard:                 "use_wildcard",
	VariadicParameter:           "variadic_parameter",
	VisibilityModifier:          "visibility_modifier",
	WhereClause:                 "where_clause",
	WherePredicate:              "where_predicate",
	WhileExpression:             "while_expression",
	YieldExpression:             "yield_expression",
}

// String returns the grammar's name for the kind, such as "if_expression".
func (k Kind) String() string { return kindNames[k] }
