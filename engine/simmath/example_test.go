package simmath_test

import (
	"fmt"

	"github.com/umg/umg/engine/simmath"
)

// Every digit is the same on every processor. The conversions keep Go from fusing a product with a sum.
func Example() {
	x, y, heading := 10.0, 10.0, simmath.Atan2(3, 4)
	x += float64(5 * simmath.Cos(heading))
	y += float64(5 * simmath.Sin(heading))
	fmt.Println(x, y)
	// Output: 14 13
}

func ExampleVec3_Unit() {
	fmt.Println(simmath.Vec3{Z: -4}.Unit())
	// Output: {0 0 -1} true
}
