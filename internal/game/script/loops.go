package script

import "github.com/umg/umg/engine/ecs"

// Loop tells what became of one Lua loop over a group.
type Loop struct {
	ecs.Origin
	// Rows counts the entities that have gone through compiled code.
	Rows int
	// Fallbacks count those that the interpreter had to take, the commonest reason first.
	Fallbacks []Fallback
}

// Obstacle is what keeps some rows of a loop in the interpreter.
type Obstacle struct {
	File string
	Line int
	// Reason completes "the loop ...", and gives the cure if there is one.
	Reason string
}

// Fallback counts the rows of a compiled loop that were interpreted for one reason.
type Fallback struct {
	Obstacle
	Rows int
}
