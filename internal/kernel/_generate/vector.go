package main

import (
	"bytes"
	"fmt"
	"maps"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A width is an instruction set, named by the bytes in its vectors.
type width int

const (
	avx2   width = 32
	avx512 width = 64
)

func (w width) vector() VecVirtual {
	if w == avx512 {
		return ZMM()
	}
	return YMM()
}

func (w width) move(from, to Op) {
	if w == avx512 {
		VMOVDQU64(from, to)
	} else {
		VMOVDQU(from, to)
	}
}

func (w width) loadVector(from Mem) VecVirtual {
	v := w.vector()
	w.move(from, v)
	return v
}

// apply returns the result of an instruction with two inputs in a new vector.
func (w width) apply(instruction func(...Op), a, b Op) VecVirtual {
	v := w.vector()
	instruction(a, b, v)
	return v
}

// bitwise emits the width's spelling of a logical instruction, and returns to.
func (w width) bitwise(wide func(...Op), narrow func(a, b, to Op), a, b Op, to VecVirtual) VecVirtual {
	if w == avx512 {
		wide(a, b, to)
	} else {
		narrow(a, b, to)
	}
	return to
}

func (w width) and(a, b Op) VecVirtual    { return w.bitwise(VPANDD, VPAND, a, b, w.vector()) }
func (w width) or(a, b Op) VecVirtual     { return w.bitwise(VPORD, VPOR, a, b, w.vector()) }
func (w width) xor(a, b Op) VecVirtual    { return w.bitwise(VPXORD, VPXOR, a, b, w.vector()) }
func (w width) orInto(a Op, v VecVirtual) { w.bitwise(VPORD, VPOR, a, v, v) }

// pinned holds the constants that the routine being emitted keeps in registers, by the name of their table.
var pinned = map[string]Register{}

// pin loads the constants for tests of oneOf once for a routine. AVX2 has registers for the first few only.
func (w width) pin(sets ...string) {
	spare := []Register{Z16, Z17, Z18, Z19, Z20, Z21, Z22, Z23, Z24, Z25, Z26, Z27, Z28, Z29, Z30, Z31}
	if w == avx2 {
		spare = []Register{Y12, Y13, Y14, Y15}
	}
	for i, set := range sets[:min(len(sets), len(spare))] {
		m := splatTable(set[0])
		if len(set) > 1 {
			m, _ = setTable(set)
		}
		w.broadcast(m, spare[i])
		pinned[m.Symbol.Name] = spare[i]
	}
}

// hold loads constants once, ahead of a loop, until release is called.
func (w width) hold(lanes ...Mem) (release func()) {
	before := maps.Clone(pinned)
	for _, m := range lanes {
		pinned[m.Symbol.Name] = w.lanes(m)
	}
	return func() { pinned = before }
}

func (w width) broadcast(lane Mem, v Register) {
	if w == avx512 {
		VBROADCASTI32X4(lane, v)
	} else {
		VBROADCASTI128(lane, v)
	}
}

// lanes returns the 16 bytes at m in every lane of a vector.
func (w width) lanes(m Mem) Register {
	if v, ok := pinned[m.Symbol.Name]; ok && v.Size() == uint(w) {
		return v
	}
	v := w.vector()
	w.broadcast(m, v)
	return v
}

// splat returns a vector with c in every byte.
func (w width) splat(c byte) Register { return w.lanes(splatTable(c)) }

func splatTable(c byte) Mem { return table(fmt.Sprintf("splat_%02x", c), bytes.Repeat([]byte{c}, 16)) }

// inMemory is a splat for the first operand of an instruction. With AVX2 it takes none of the few registers.
func (w width) inMemory(c byte) Op {
	if w == avx512 || pinned[splatTable(c).Symbol.Name] != nil {
		return w.splat(c)
	}
	return table(fmt.Sprintf("wide_splat_%02x", c), bytes.Repeat([]byte{c}, int(avx2)))
}

func (w width) zeros() VecVirtual {
	v := w.vector()
	VPXOR(v.AsX(), v.AsX(), v.AsX())
	return v
}

// A block is consecutive input in one or two vectors.
type block struct {
	width
	parts []VecVirtual
}

// load reads the blockSize bytes at p.
func (w width) load(p Register) block {
	b := block{width: w}
	for offset := 0; offset < blockSize; offset += int(w) {
		b.parts = append(b.parts, w.loadVector(at(p, offset)))
	}
	return b
}

func (w width) blockOf(v VecVirtual) block { return block{w, []VecVirtual{v}} }

// blockAt loads a block of one vector.
func (w width) blockAt(m Mem) block { return w.blockOf(w.loadVector(m)) }

// each returns the block of what change makes of each part.
func (b block) each(change func(v VecVirtual) VecVirtual) block {
	out := block{width: b.width}
	for _, v := range b.parts {
		out.parts = append(out.parts, change(v))
	}
	return out
}

// flags mark some bytes of a block: a mask register with AVX-512, the top bits of vectors with AVX2.
type flags struct {
	width
	parts []Register
}

func (w width) flagRegister() Register {
	if w == avx512 {
		return K()
	}
	return YMM()
}

// compare flags each part of b by a comparison, which gets the part and the register for its result.
func (b block) compare(emit func(v VecVirtual, result Register)) flags {
	f := flags{width: b.width}
	for _, v := range b.parts {
		result := b.flagRegister()
		emit(v, result)
		f.parts = append(f.parts, result)
	}
	return f
}

func (b block) equal(c byte) flags {
	want := b.inMemory(c)
	return b.compare(func(v VecVirtual, result Register) { VPCMPEQB(want, v, result) })
}

// equalAt is equal for the block that starts some bytes from p, which it compares without loading it first.
func (w width) equalAt(p Register, start int, c byte) flags {
	want, f := w.splat(c), flags{width: w}
	for offset := 0; offset < blockSize; offset += int(w) {
		result := w.flagRegister()
		VPCMPEQB(at(p, start+offset), want, result)
		f.parts = append(f.parts, result)
	}
	return f
}

// greater compares the bytes as signed numbers.
func (b block) greater(c byte) flags {
	limit := b.splat(c)
	return b.compare(func(v VecVirtual, result Register) { VPCMPGTB(limit, v, result) })
}

// less compares the bytes as signed numbers too, so all that are not ASCII are less than any that is.
func (b block) less(c byte) flags {
	limit := b.splat(c)
	return b.compare(func(v VecVirtual, result Register) { VPCMPGTB(v, limit, result) })
}

func (b block) controls() flags {
	if b.width == avx2 {
		limit := b.splat(0x80 + 0x1F)
		return b.compare(func(v VecVirtual, result Register) { VPSUBUSB(v, limit, result) })
	}
	const lessOrEqual = 2
	last := b.splat(0x1F)
	return b.compare(func(v VecVirtual, result Register) { VPCMPUB(Imm(lessOrEqual), last, v, result) })
}

// withBit flags the bytes in which the given bit is set.
func (b block) withBit(bit int) flags {
	return b.compare(func(v VecVirtual, result Register) {
		if b.width == avx512 {
			VPTESTMB(b.splat(1<<bit), v, result)
		} else {
			VPSLLW(Imm(uint64(7-bit)), v, result)
		}
	})
}

// folded returns b with bit 5 set everywhere, which turns square brackets into braces.
func (b block) folded() block {
	bit := b.splat(0x20)
	return b.each(func(v VecVirtual) VecVirtual { return b.or(bit, v) })
}

// setTable files ASCII characters under their low nibbles. Those whose place is taken are left over.
func setTable(set string) (m Mem, leftOver string) {
	const free = 0xFF // It equals no byte that looks it up, since a byte with the top bit looks up zero.
	members, name := bytes.Repeat([]byte{free}, 16), "set_"
	for _, c := range []byte(set) {
		if members[c&15] != free {
			leftOver += string(c)
			continue
		}
		members[c&15] = c
		name += fmt.Sprintf("%02x", c)
	}
	return table(name, members), leftOver
}

// inTable flags the bytes that find themselves in a vector made from a setTable.
func (b block) inTable(members Register) flags {
	return b.compare(func(v VecVirtual, result Register) { VPCMPEQB(b.apply(VPSHUFB, v, members), v, result) })
}

func (b block) oneOf(set string) flags {
	if len(set) == 1 {
		return b.equal(set[0])
	}
	members, leftOver := setTable(set)
	f := b.inTable(b.lanes(members))
	if leftOver != "" {
		f = f.or(b.oneOf(leftOver))
	}
	return f
}

// or adds other to f, in place.
func (f flags) or(other flags) flags {
	for i, part := range f.parts {
		if f.width == avx512 {
			KORQ(other.parts[i], part, part)
		} else {
			VPOR(other.parts[i], part, part)
		}
	}
	return f
}

// without takes other away from f, in place.
func (f flags) without(other flags) flags {
	for i, part := range f.parts {
		if f.width == avx512 {
			KANDNQ(part, other.parts[i], part)
		} else {
			VPANDN(part, other.parts[i], part)
		}
	}
	return f
}

// mask moves the flags to a general register, one bit a byte.
func (f flags) mask() GPVirtual {
	m := GP64()
	if f.width == avx512 {
		KMOVQ(f.parts[0], m)
		return m
	}
	VPMOVMSKB(f.parts[0], m.As32())
	if len(f.parts) == 2 {
		upper := GP64()
		VPMOVMSKB(f.parts[1], upper.As32())
		SHLQ(Imm(32), upper)
		ORQ(upper, m)
	}
	return m
}

// some returns a register that is zero only if no byte is flagged. That can cost less than the mask.
func (f flags) some() GPVirtual {
	if len(f.parts) == 2 {
		f.parts = []Register{f.width.or(f.parts[0], f.parts[1])}
	}
	return f.mask()
}

// within returns the mask of the flags that are also in m.
func (f flags) within(m Op) GPVirtual {
	result := f.mask()
	ANDQ(m, result)
	return result
}

// nonASCII returns the mask of the bytes of v that have the top bit.
func (w width) nonASCII(v VecVirtual) GPVirtual {
	if w == avx2 {
		return flags{w, []Register{v}}.mask()
	}
	return w.blockOf(v).compare(func(v VecVirtual, result Register) { VPMOVB2M(v, result) }).mask()
}

// nonzero returns the mask of the bytes of v that are not zero.
func (w width) nonzero(v VecVirtual) GPVirtual {
	if w == avx512 {
		return w.blockOf(v).compare(func(v VecVirtual, result Register) { VPTESTMB(v, v, result) }).mask()
	}
	m := w.blockOf(v).equal(0).mask()
	NOTL(m.As32())
	return m
}

// earlier returns v moved up by one, two and three bytes, with the last ones of previous moving in.
func (w width) earlier(v, previous VecVirtual) (by [4]Op) {
	laneBefore := w.vector()
	if w == avx512 {
		VALIGNQ(Imm(6), previous, v, laneBefore)
	} else {
		VPERM2I128(Imm(0x03), previous, v, laneBefore)
	}
	by[0] = v
	for n := 1; n < len(by); n++ {
		by[n] = w.vector()
		VPALIGNR(Imm(uint64(16-n)), laneBefore, v, by[n])
	}
	return by
}
