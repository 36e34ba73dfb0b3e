package nav

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
)

// MaxNodes is the most in a frame.
const MaxNodes = 5_000_000

// savedField starts a saved field. Its seeds, its buckets and its signs follow.
type savedField struct {
	Frame        Frame
	Version      uint64
	GoalX, GoalY int32
	Homing       bool
	Bucket       uint8
	Seeds        uint32
	Waiting      [len(flood{}.buckets)]uint32
}

var errDamaged = errors.New("a flow field does not fit its grid")

// Append adds what must be saved of the field to data.
func (f *Field) Append(data []byte) []byte {
	head := savedField{
		Frame: f.frame, Version: f.version, GoalX: int32(f.far.goal.X), GoalY: int32(f.far.goal.Y),
		Homing: f.far.homing, Bucket: uint8(f.far.bucket), Seeds: uint32(len(f.seeds)),
	}
	var words []uint32
	for _, seed := range f.seeds {
		words = append(words, uint32(f.frame.index(seed)))
	}
	for i, bucket := range f.far.buckets {
		head.Waiting[i] = uint32(len(bucket))
		words = append(words, bucket...)
	}
	data, _ = binary.Append(data, binary.LittleEndian, &head) // both are of a fixed size, so cannot fail
	data, _ = binary.Append(data, binary.LittleEndian, words)
	return append(data, f.far.signs...)
}

// Read undoes [Field.Append], and refuses anything that could lead outside the frame.
func (f *Field) Read(data *bytes.Buffer) error {
	var head savedField
	if binary.Read(data, binary.LittleEndian, &head) != nil || !head.Frame.valid() || int(head.Bucket) >= len(head.Waiting) {
		return errDamaged
	}
	*f = Field{frame: head.Frame, version: head.Version}
	f.far = flood{goal: image.Pt(int(head.GoalX), int(head.GoalY)), homing: head.Homing, bucket: int(head.Bucket)}
	seeds, whole := readWords(data, head.Seeds)
	for _, index := range seeds {
		f.seeds = append(f.seeds, f.frame.node(int(index)))
	}
	for i, count := range head.Waiting {
		bucket, read := readWords(data, count)
		f.far.buckets[i] = bucket
		f.far.waiting += len(bucket)
		whole = whole && read
		for _, entry := range bucket {
			whole = whole && f.frame.allows(int(entry>>signBits), sign(entry%(1<<signBits))|narrow)
		}
	}
	f.far.signs = bytes.Clone(data.Next(f.frame.Nodes()))
	for index, mark := range f.far.signs {
		whole = whole && f.frame.allows(index, mark)
	}
	if !whole || len(f.far.signs) != f.frame.Nodes() {
		return errDamaged
	}
	return nil
}

func readWords(data *bytes.Buffer, count uint32) (words []uint32, whole bool) {
	if int64(count) > int64(data.Len()/4) {
		return nil, false
	}
	words = make([]uint32, count)
	return words, binary.Read(data, binary.LittleEndian, words) == nil
}

func (f *Frame) valid() bool {
	const vast = 1e100
	return f.Columns > 0 && f.Rows > 0 && int64(f.Columns)*int64(f.Rows) <= MaxNodes && f.StepX > 0 && f.StepY > 0 && f.Radius >= 0 &&
		max(f.X, -f.X, f.Y, -f.Y, f.StepX, f.StepY, f.Radius) < vast && f.Home == f.Home.Grown(0)
}

// allows says whether a sign is at a node, and leads to one.
func (f *Frame) allows(index int, mark sign) bool {
	return index < f.Nodes() && mark < 2*fresh && (mark == 0 || mark&(leads|direct) == direct || f.node(index).Add(moves[mark&moveBits]).In(f.bounds()))
}
