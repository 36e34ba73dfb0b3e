package main

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/simmath"
)

const sparkSeconds = 0.3

// sparks are the entities that show a jump until their lifetime runs out.
type sparks struct {
	prototype              *ecs.Prototype
	fromX, fromY, toX, toY *ecs.Field
	lifetime               *ecs.Field
}

func declareSparks(host native.Host) sparks {
	world, zero := host.World(), ecs.Number(0)
	spark := host.Component(ecs.Spec{Name: "spark", Kind: ecs.KindRecord, Hidden: true, Fields: []ecs.Spec{
		{Name: "toX", Kind: ecs.KindNumber, Default: zero},
		{Name: "toY", Kind: ecs.KindNumber, Default: zero},
	}})
	x, y, lifetime := world.FindComponent("x"), world.FindComponent("y"), world.FindComponent("lifetime")
	s := sparks{
		fromX: x.Field(""), fromY: y.Field(""), toX: spark.Field("toX"), toY: spark.Field("toY"), lifetime: lifetime.Field(""),
		prototype: native.Must(world.Prototype(nil,
			ecs.Assignment{Component: spark, Value: ecs.Record()},
			ecs.Assignment{Component: x, Value: zero},
			ecs.Assignment{Component: y, Value: zero},
			ecs.Assignment{Component: lifetime, Value: ecs.Number(sparkSeconds)},
			ecs.Assignment{Component: native.Must(world.Component("drawable")), Value: ecs.Bool(true)},
		)),
	}
	host.Look(native.Look{Component: spark, Draw: s.draw})
	return s
}

func (s sparks) spark(fromX, fromY, toX, toY float64) error {
	s.prototype.SetFloat(s.fromX, fromX)
	s.prototype.SetFloat(s.fromY, fromY)
	s.prototype.SetFloat(s.toX, toX)
	s.prototype.SetFloat(s.toY, toY)
	_, err := s.prototype.Spawn(1, nil)
	return err
}

// draw shows a crooked line, as a wide glow and a thin core.
func (s sparks) draw(canvas native.Canvas, at native.Pose) {
	dx, dy := s.toX.Float(at.Entity)-at.X, s.toY.Float(at.Entity)-at.Y
	fade := float32(s.lifetime.Float(at.Entity) / sparkSeconds)
	canvas.Translate(at.X, at.Y)
	canvas.Rotate(simmath.Atan2(dy, dx))
	canvas.SetAdditive(true)
	canvas.SetColor(native.Color{R: 0.2, G: 0.4, B: 1, A: fade / 2})
	zigzag(canvas, at.Entity, simmath.Hypot(dx, dy), 9)
	canvas.SetColor(native.Color{R: 0.8, G: 0.9, B: 1, A: fade})
	zigzag(canvas, at.Entity, simmath.Hypot(dx, dy), 2)
}

// zigzag takes its shape from the entity's id, so that it is the same in every frame.
func zigzag(canvas native.Canvas, e ecs.Entity, length, width float64) {
	const pieces = 8
	x, y := 0.0, 0.0
	for i := 1; i <= pieces; i++ {
		nextX, nextY := length*float64(i)/pieces, 10*simmath.Sin(float64(e.Slot()+7*i*i))
		if i == pieces {
			nextY = 0
		}
		canvas.Line(x, y, nextX, nextY, width)
		x, y = nextX, nextY
	}
}
