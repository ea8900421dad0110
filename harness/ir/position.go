package ir

import "fmt"

// Pos is a place in a source file. Lines and columns count from 1; the zero
// Pos belongs to things that were built rather than read.
type Pos struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// String gives "file:line:column", leaving out what is not known.
func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.File == "":
		return fmt.Sprintf("%d:%d", p.Line, p.Column)
	default:
		return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
	}
}

// Note is a message about a place in a source file.
type Note struct {
	Pos     Pos    `json:"position"`
	Message string `json:"message"`
}

// String puts the place, if there is one, before the message.
func (n Note) String() string {
	if place := n.Pos.String(); place != "" {
		return place + ": " + n.Message
	}
	return n.Message
}
