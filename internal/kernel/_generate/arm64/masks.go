package main

// The functions that return a register here return a new one, and leave their operands and the flags alone.

func constant(n imm) gpr           { return value("MOVD", n) }
func clone(m gpr) gpr              { return value("MOVD", m) }
func not(m gpr) gpr                { return value("MVN", m) }
func and(a gpr, b operand) gpr     { return value("AND", b, a) }
func or(a gpr, b operand) gpr      { return value("ORR", b, a) }
func xor(a gpr, b operand) gpr     { return value("EOR", b, a) }
func without(a gpr, b operand) gpr { return value("BIC", b, a) }
func add(a gpr, b operand) gpr     { return value("ADD", b, a) }
func sub(a gpr, b operand) gpr     { return value("SUB", b, a) }

// shiftUp and shiftDown take a count in a register modulo 64.
func shiftUp(m gpr, n operand) gpr   { return value("LSL", n, m) }
func shiftDown(m gpr, n operand) gpr { return value("LSR", n, m) }

// field returns width bits of m from bit first on.
func field(m gpr, first, width int) gpr { return value("UBFX", imm(first), m, imm(width)) }

// lowest returns the index of the lowest bit of m, or 64.
func lowest(m gpr) gpr { return value("CLZ", value("RBIT", m)) }

// throughLowest returns the bits up to and including the lowest of m, or all.
func throughLowest(m gpr) gpr { return xor(m, sub(m, imm(1))) }

// takeLowest clears the lowest bit of m and returns it.
func takeLowest(m gpr) gpr {
	less := sub(m, imm(1))
	bit := without(m, less)
	set(m, "AND", less, m)
	return bit
}

// choose returns a if the flags meet a condition of jumpIf, and otherwise b.
func choose(condition string, a, b operand) gpr { return value("CSEL", word("%s", condition), a, b) }

func compare(a gpr, b operand)   { do("CMP", b, a) }
func include(in gpr, m operand)  { set(in, "ORR", m, in) }
func increase(r gpr, by operand) { set(r, "ADD", by, r) }
func decrease(r gpr, by operand) { set(r, "SUB", by, r) }

// A cell keeps a word from block to block: in a register, or on the stack if few blocks need it.
type cell interface {
	// get returns the word in a register that must not be changed, and that put may change.
	get() gpr
	// put stores the result of an instruction.
	put(mnemonic string, sources ...operand)
}

func (r gpr) get() gpr                                { return r }
func (r gpr) put(mnemonic string, sources ...operand) { set(r, mnemonic, sources...) }

type local struct{ place spelling }

func newLocal(name string, start operand) local {
	current.frame += 8
	l := local{word("%s-%d(SP)", name, current.frame)}
	l.put("MOVD", start)
	return l
}

func (l local) get() gpr { return value("MOVD", l.place) }

func (l local) put(mnemonic string, sources ...operand) {
	result := sources[0]
	if mnemonic != "MOVD" {
		result = value(mnemonic, sources...)
	}
	do("MOVD", result, l.place)
}

// A history is the mask of the previous block, of which only the last bit matters.
type history struct{ cell }

// after marks the byte after each byte of m.
func (h history) after(m gpr) gpr {
	moved := value("EXTR", imm(63), h.get(), m)
	h.put("MOVD", m)
	return moved
}

// A carry is 1 if an addition overflowed in the previous block, and otherwise 0.
type carry struct{ cell }

// sum adds a, b and the carry, and keeps the overflow for the next block.
func (c carry) sum(a, b gpr) gpr {
	compare(c.get(), imm(1))
	result := value("ADCS", a, b)
	c.put("CSET", word("HS"))
	return result
}

// next marks, for each byte of m, the first later byte that is not in passed.
func (c carry) next(m, passed gpr) gpr { return without(c.sum(or(m, passed), m), passed) }
