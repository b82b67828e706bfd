package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// labelScope starts the name of each label.
var labelScope string

// inScope emits code with labels of its own, so that a routine can have that code twice.
func inScope(scope string, code func()) {
	outer := labelScope
	labelScope = scope
	code()
	labelScope = outer
}

func (w width) label(name string) LabelRef {
	if w == avx512 {
		return LabelRef("avx512_" + labelScope + name)
	}
	return LabelRef("avx2_" + labelScope + name)
}

// mark places a label.
func (w width) mark(name string) { Label(string(w.label(name))) }

// jumpIf compares a, which has 32 or 64 bits, with b for a conditional jump. With JGT, it jumps if a > b.
func (w width) jumpIf(a Register, jump func(Op), b Op, label string) {
	if a.Size() == 4 {
		CMPL(a, b)
	} else {
		CMPQ(a, b)
	}
	jump(w.label(label))
}

// jumpIfByte is jumpIf for a byte in memory.
func (w width) jumpIfByte(m Mem, jump func(Op), c byte, label string) {
	CMPB(m, U8(c))
	jump(w.label(label))
}

// jumpIfShared jumps if a and b have a bit in common.
func (w width) jumpIfShared(a, b Op, label string) {
	TESTQ(a, b)
	JNZ(w.label(label))
}

// jumpIfDisjoint jumps if a and b have no bit in common.
func (w width) jumpIfDisjoint(a, b Op, label string) {
	TESTQ(a, b)
	JZ(w.label(label))
}

func (w width) jumpIfZero(r Register, label string)    { w.jumpIfDisjoint(r, r, label) }
func (w width) jumpIfNonzero(r Register, label string) { w.jumpIfShared(r, r, label) }

// setAside holds code that goes behind the body being emitted.
var setAside []func()

// rarely emits a jump to code that most blocks skip, so that they take no branch. That code comes back here.
func (w width) rarely(jump func(Op), name string, code func()) {
	jump(w.label(name))
	w.mark(name + "_done")
	scope := labelScope
	setAside = append(setAside, func() {
		inScope(scope, func() {
			w.mark(name)
			code()
			JMP(w.label(name + "_done"))
		})
	})
}
