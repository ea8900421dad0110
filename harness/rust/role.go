package rust

// Role is the part that a child plays in its parent: what tree-sitter-rust calls a field.
type Role uint8

// The roles. A child that the grammar does not label has NoRole. The others stand in the order of the grammar's names.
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

// String returns the grammar's name for the role, such as "condition".
func (r Role) String() string { return rustGrammar().roleNames[r] }
