package script

import "github.com/umg/umg/engine/ecs"

// Loop tells what became of one Lua loop over a group.
type Loop struct {
	ecs.Origin
	// Refusal is why the loop was not compiled to column operations, or nil if it was.
	Refusal *Obstacle
	// Rows counts the entities that have gone through compiled code.
	Rows int
	// Fallbacks count those that the interpreter had to take, the commonest reason first.
	Fallbacks []Fallback
}

// Obstacle is what keeps a loop, or some of its rows, in the interpreter.
type Obstacle struct {
	Line int
	// Reason completes "the loop ...", and gives the cure if there is one.
	Reason string
}

// Fallback counts the rows of a compiled loop that were interpreted for one reason.
type Fallback struct {
	Obstacle
	Rows int
}
