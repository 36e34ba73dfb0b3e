package fontfile

import (
	"errors"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
)

// cffOutlines is the PostScript outlines of an OTF file. Each is a program with subroutines,
// which typesetting's own loader would run with no limit, and sfnt lacks two operators.
// Reading a damaged table panics.
type cffOutlines struct {
	glyphs, global [][]byte
	local          [][][]byte // for each font dict
	selector       []byte     // of the font dict for each glyph, if there are several
}

// The keys of a dict. One that is escaped has 256 added.
const (
	keyCharStrings = 17
	keyPrivate     = 18
	keySubrs       = 19
	keyFDArray     = 256 + 36
	keyFDSelect    = 256 + 37
)

const (
	maxFontDicts   = 256
	maxDictSize    = 4096
	maxSubroutines = 1 << 20
)

func readCFF(data []byte) *cffOutlines {
	_, rest := readIndex(data[data[2]:]) // names
	tops, rest := readIndex(rest)
	_, rest = readIndex(rest) // strings
	c, top := &cffOutlines{}, readDict(tops[0])
	c.global, _ = readIndex(rest)
	c.glyphs, _ = readIndex(data[top[keyCharStrings][0]:])
	fonts := tops[:1]
	if top[keyFDArray] != nil {
		fonts, _ = readIndex(data[top[keyFDArray][0]:])
		c.selector = data[top[keyFDSelect][0]:]
	}
	total := 0
	for _, font := range fonts[:min(len(fonts), maxFontDicts)] {
		subroutines := localSubroutines(data, readDict(font))
		c.local = append(c.local, subroutines)
		total += len(subroutines)
		if total > maxSubroutines {
			panic("too many subroutines")
		}
	}
	return c
}

func localSubroutines(data []byte, font dict) (subroutines [][]byte) {
	if font[keyPrivate] == nil {
		return nil
	}
	size, private := font[keyPrivate][0], data[font[keyPrivate][1]:]
	if offset := readDict(private[:size])[keySubrs]; offset != nil {
		subroutines, _ = readIndex(private[offset[0]:])
	}
	return subroutines
}

// readIndex returns the items of a list, and what follows it.
func readIndex(data []byte) (items [][]byte, rest []byte) {
	count := u16(data, 0)
	if count == 0 {
		return nil, data[2:]
	}
	width := min(int(data[2]), 4)
	offset := func(i int) (value int) {
		for _, b := range data[3+i*width:][:width] {
			value = value<<8 | int(b)
		}
		return value - 1
	}
	body := data[3+(count+1)*width:]
	for i := range count {
		items = append(items, body[offset(i):offset(i+1)])
	}
	return items, body[offset(count):]
}

// dict is the first two numbers of each key.
type dict map[int][]int

func readDict(data []byte) dict {
	d := dict{}
	var machine ps.Machine
	if err := machine.Run(data[:min(len(data), maxDictSize)], nil, nil, d); err != nil {
		panic(err)
	}
	return d
}

func (dict) Context() ps.Context { return ps.TopDict }

func (d dict) Apply(machine *ps.Machine, op ps.Operator) error {
	var numbers []int
	for _, x := range machine.ArgStack.Vals[:min(machine.ArgStack.Top, 2)] {
		numbers = append(numbers, int(min(max(x, -1), 1<<30)))
	}
	d[keyOf(op)] = numbers
	machine.ArgStack.Clear()
	return nil
}

func keyOf(op ps.Operator) int {
	if op.IsEscaped {
		return 256 + int(op.Operator)
	}
	return int(op.Operator)
}

func (c *cffOutlines) fontDict(glyph int) int {
	if c.selector == nil {
		return 0
	}
	if c.selector[0] == 0 {
		return int(c.selector[1+glyph])
	}
	ranges := c.selector[3:] // each is a first glyph and a dict
	for u16(ranges, 3) <= glyph {
		ranges = ranges[3:]
	}
	return int(ranges[2])
}

// outline is in font units, with y up.
func (c *cffOutlines) outline(id uint16) ([]Segment, error) {
	var machine ps.Machine
	var program charstring
	err := machine.Run(c.glyphs[id], c.local[c.fontDict(int(id))], c.global, &program)
	return program.pen.Segments, err
}

// charstring counts the steps of a glyph's program, and has a pen follow them.
type charstring struct {
	pen   ps.CharstringReader
	steps int
}

type pen = ps.CharstringReader

var (
	plainOperators = map[int]func(*pen, *ps.Machine){
		1: (*pen).Hstem, 18: (*pen).Hstem, 3: (*pen).Vstem, 23: (*pen).Vstem, 19: (*pen).Hintmask, 20: (*pen).Hintmask,
		5: (*pen).Rlineto, 6: (*pen).Hlineto, 7: (*pen).Vlineto,
		8: (*pen).Rrcurveto, 26: (*pen).Vvcurveto, 27: (*pen).Hhcurveto, 30: (*pen).Vhcurveto, 31: (*pen).Hvcurveto,
	}
	fallibleOperators = map[int]func(*pen, *ps.Machine) error{
		4: (*pen).Vmoveto, 21: (*pen).Rmoveto, 22: (*pen).Hmoveto, 24: (*pen).Rcurveline, 25: (*pen).Rlinecurve,
		256 + 34: (*pen).Hflex, 256 + 35: (*pen).Flex, 256 + 36: (*pen).Hflex1, 256 + 37: (*pen).Flex1,
	}
)

func (*charstring) Context() ps.Context { return ps.Type2Charstring }

func (c *charstring) Apply(machine *ps.Machine, op ps.Operator) error {
	const callLocal, leave, end, callGlobal, dotSection = 10, 11, 14, 29, 256
	c.steps += 1 + int(machine.ArgStack.Top)
	if c.steps > 8*maxSegments {
		return errTooCostly
	}
	key := keyOf(op)
	switch key {
	case callLocal:
		return ps.LocalSubr(machine)
	case callGlobal:
		return ps.GlobalSubr(machine)
	case leave:
		return machine.Return()
	case end:
		c.pen.ClosePath()
		return ps.ErrInterrupt
	}
	defer machine.ArgStack.Clear()
	switch {
	case plainOperators[key] != nil:
		plainOperators[key](&c.pen, machine)
	case fallibleOperators[key] != nil:
		return fallibleOperators[key](&c.pen, machine)
	case key != dotSection:
		return errors.New("an unknown operator")
	}
	return nil
}
