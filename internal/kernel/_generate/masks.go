package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The functions here return a new register and leave their operands alone. and, or and without also set
// the zero flag by their result, so a jump may follow them.

// value returns the result of an instruction with one input.
func value(instruction func(from, to Op), from Op) GPVirtual {
	r := GP64()
	instruction(from, r)
	return r
}

func clone(m Op) GPVirtual    { return value(MOVQ, m) }
func bitCount(m Op) GPVirtual { return value(POPCNTQ, m) }

// address returns a register that points to m.
func address(m Mem) GPVirtual { return value(LEAQ, m) }

// after marks the byte after each byte of m, within the block.
func after(m Register) GPVirtual { return address(indexed(m, m, 0)) }

// lowest returns the index of the lowest bit of m, or 64.
func lowest(m Register) GPVirtual { return value(TZCNTQ, m) }

// loadByte returns a byte from memory or from a register, with zeros above it.
func loadByte(from Op) GPVirtual {
	r := GP64()
	MOVBLZX(from, r.As32())
	return r
}

func zero() GPVirtual {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
}

func and(a, b Op) GPVirtual {
	r := clone(a)
	ANDQ(b, r)
	return r
}

func or(first Op, others ...Op) GPVirtual {
	r := clone(first)
	for _, m := range others {
		ORQ(m, r)
	}
	return r
}

// without returns a &^ b.
func without(a Op, b Register) GPVirtual {
	r := GP64()
	ANDNQ(a, b, r)
	return r
}

// local returns a word on the stack that holds value.
func local(value Op) Mem {
	m := AllocLocal(8)
	MOVQ(value, m)
	return m
}

// A carry takes one bit from the end of a block to the start of the next, as if the masks of all blocks
// were one long number. It is a byte on the stack that is 0 when set: comparing that with 1 loads the
// CPU's carry flag.
type carry struct{ Mem }

func newCarry() carry {
	c := carry{AllocLocal(8)}
	MOVB(Imm(1), c.Mem)
	return c
}

// carryIfOneOf returns a carry that starts set if the byte in r is a or b.
func carryIfOneOf(r Register, a, b byte) carry {
	c, notA, notB := carry{AllocLocal(8)}, GP64().As8(), GP64().As8()
	CMPB(r, Imm(uint64(a)))
	SETNE(notA)
	CMPB(r, Imm(uint64(b)))
	SETNE(notB)
	ANDB(notA, notB)
	MOVB(notB, c.Mem)
	return c
}

// addTo adds m and the carry to sum, and keeps the overflow for the next block.
func (c carry) addTo(sum GPVirtual, m Register) GPVirtual {
	CMPB(c.Mem, Imm(1))
	ADCQ(m, sum)
	SETCC(c.Mem)
	return sum
}

func (c carry) copyFrom(from carry) { MOVB(loadByte(from.Mem).As8(), c.Mem) }

// after marks the byte after each byte of m.
func (c carry) after(m Register) GPVirtual { return c.addTo(clone(m), m) }

// next marks, for each byte of m, the first later byte that is not in passed: adding m to itself starts
// a carry, which runs through the passed bytes and lands behind them.
//
//	input   ,  1,2
//	m       1...1.
//	passed  .11...
//	result  ...1.1
func (c carry) next(m, passed Register) GPVirtual {
	return without(c.addTo(or(m, passed), m), passed)
}
