package main

import (
	"encoding/binary"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A stack is the open containers, one bit each (1 for an object) below a sentinel bit.
type stack struct {
	kinds Mem // It is as the last block that passed has left it.
	span  Mem // kinds-2 is below this unless the stack is empty or too deep.
	live  Mem // This marks the bytes of the block up to the bracket that empties the stack, and is all ones before that.
}

func newStack() stack {
	span := param("ceiling")
	LEAQ(indexed(span, span, -2), span)
	return stack{local(param("kinds")), local(span), local(I32(-1))}
}

// bracketSteps has two words at eight times each bracket's distance from "[": the bit of the stack to flip, and how far to
// rotate it to the left then. A closer of the wrong kind rotates a set bit to the top, as if the stack were too deep.
func bracketSteps() Mem {
	steps := make([]byte, 8*('}'-'['+2))
	for bracket, step := range map[int][2]uint64{'[': {0, 1}, '{': {1 << 63, 1}, ']': {0, 63}, '}': {1, 63}} {
		binary.LittleEndian.PutUint64(steps[8*(bracket-'['):], step[0])
		binary.LittleEndian.PutUint64(steps[8*(bracket-'['+1):], step[1])
	}
	return table("bracket_steps", steps)
}

// walk pushes and pops the brackets of the block at p without branching on their kind. It returns the new stack
// and the bytes whose innermost container is an object. It jumps to "exit" if the stack gets too deep,
// or a closer is of the wrong kind.
//
//	input      [{"a":[1],"b":2},3]
//	toObject   .1......1..........
//	inObject   ..11111..1111111...
func (s stack) walk(b block, p, openers, closers Register) (kinds, inObject GPVirtual) {
	kinds = clone(s.kinds)
	inObject = clone(kinds)
	ANDL(Imm(1), inObject.As32())
	left := or(openers, closers)
	JNZ(b.label("brackets"))
	NEGQ(inObject)
	JMP(b.label("containers_done"))

	b.mark("brackets")
	steps, toObject := address(bracketSteps()), zero()

	b.mark("bracket")
	position, top := lowest(left), GP64()
	step := Mem{Base: steps, Index: loadByte(indexed(p, position, 0)), Scale: 8, Disp: -8 * '['}
	XORQ(step, kinds)
	MOVL(step.Offset(8), ECX)
	ROLQ(CL, kinds)
	BZHIQ(position, toObject, toObject)
	SHLXQ(position, kinds, top)
	ORQ(top, toObject)
	CMPQ(address(at(kinds, -2)), s.span)
	b.rarely(JCC, "stack_limit", func() {
		b.jumpIf(kinds, JNE, Imm(1), "exit")
		BLSMSKQ(left, left)
		MOVQ(left, s.live)
		XORL(left.As32(), left.As32())
	})
	BLSRQ(left, left)
	JNZ(b.label("bracket"))

	Comment("A carry from the block's start, or from a bracket that leads into an object, runs to the next bracket.")
	others := or(openers, closers)
	ANDQ(others, toObject)
	NOTQ(others)
	LEAQ(Mem{Base: inObject, Index: toObject, Scale: 2}, inObject)
	ADDQ(others, inObject)
	XORQ(others, inObject)
	b.mark("containers_done")
	return kinds, inObject
}
