package rust

// Role is the part that a child plays in its parent: what tree-sitter-rust calls a field.
type Role uint8

// The roles. A child that the grammar does not label has NoRole.
const (
	NoRole Role = iota
	RoleAlias
	RoleAlternative
	RoleArgument
	RoleArguments
	RoleBody
	RoleBounds
	RoleCondition
	RoleConsequence
	RoleDefaultType
	RoleElement
	RoleField
	RoleFunction
	RoleLeft
	RoleLength
	RoleList
	RoleMacro
	RoleName
	RoleParameters
	RolePath
	RolePattern
	RoleReturnType
	RoleRight
	RoleTrait
	RoleType
	RoleTypeArguments
	RoleTypeParameters
	RoleValue
)

var roleNames = [...]string{
	RoleAlias:          "alias",
	RoleAlternative:    "alternative",
	RoleArgument:       "argument",
	RoleArguments:      "arguments",
	RoleBody:           "body",
	RoleBounds:         "bounds",
	RoleCondition:      "condition",
	RoleConsequence:    "consequence",
	RoleDefaultType:    "default_type",
	RoleElement:        "element",
	RoleField:          "field",
	RoleFunction:       "function",
	RoleLeft:           "left",
	RoleLength:         "length",
	RoleList:           "list",
	RoleMacro:          "macro",
	RoleName:           "name",
	RoleParameters:     "parameters",
	RolePath:           "path",
	RolePattern:        "pattern",
	RoleReturnType:     "return_type",
	RoleRight:          "right",
	RoleTrait:          "trait",
	RoleType:           "type",
	RoleTypeArguments:  "type_arguments",
	RoleTypeParameters: "type_parameters",
	RoleValue:          "value",
}

// String returns the grammar's name for the role, such as "condition".
func (r Role) String() string { return roleNames[r] }
