package main

//nolint:revive,staticcheck // with dot imports, avo code reads as assembly
import (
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

// walk pushes and pops the brackets of a block without branching on their kind. It returns the new stack
// and the bytes whose innermost container is an object, and adds closers of the wrong kind to errors.
// It jumps to "exit" if the stack gets too deep.
//
//	input      [{"a":[1],"b":2},3]
//	toObject   .1......1..........
//	inObject   ..11111..1111111...
func (s stack) walk(b block, openers, closers, errors Register) (kinds, inObject GPVirtual) {
	kinds = clone(s.kinds)
	inObject = clone(kinds)
	ANDL(Imm(1), inObject.As32())
	left := or(openers, closers)
	JNZ(b.label("brackets"))
	NEGQ(inObject)
	JMP(b.label("containers_done"))

	b.mark("brackets")
	braces, toObject := b.withBit(5).mask(), zero()

	b.mark("bracket")
	position, popped := lowest(left), clone(kinds)
	SHRQ(Imm(1), popped)
	BTQ(position, braces)
	ADCQ(kinds, kinds)
	BTQ(position, closers)
	CMOVQCS(popped, kinds)
	top := clone(kinds)
	ANDL(Imm(1), top.As32())
	SHLXQ(position, top, top)
	ORQ(top, toObject)
	LEAQ(at(kinds, -2), top)
	b.jumpIf(top, JCC, s.span, "stack_limit")
	BLSRQ(left, left)
	JNZ(b.label("bracket"))
	JMP(b.label("brackets_done"))

	b.mark("stack_limit")
	b.jumpIf(kinds, JNE, Imm(1), "exit")
	BLSMSKQ(left, left)
	MOVQ(left, s.live)

	b.mark("brackets_done")
	Comment("A carry from the block's start, or from a bracket that leads into an object, runs to the next bracket.")
	others := or(openers, closers)
	NOTQ(others)
	LEAQ(Mem{Base: inObject, Index: toObject, Scale: 2}, inObject)
	ADDQ(others, inObject)
	XORQ(others, inObject)
	XORQ(inObject, braces)
	ANDQ(closers, braces)
	ORQ(braces, errors)
	b.mark("containers_done")
	return kinds, inObject
}
