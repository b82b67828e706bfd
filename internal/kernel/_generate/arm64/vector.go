package main

import (
	"fmt"
	"strings"
)

const vectorSize = 16

// apply returns the result of an instruction in a new vector.
func apply(mnemonic string, sources ...operand) vector {
	v := newVector()
	set(v, mnemonic, sources...)
	return v
}

// encode emits an instruction that the assembler of Go 1.26 has no name for. The opcode is that of the Arm
// Architecture Reference Manual with zeros for the registers: the result's number goes in bits 0 to 4, and
// the sources' from bit 5 and from bit 16 on. syntax is the manual's too, and becomes a comment.
func encode(opcode uint32, syntax string, sources ...vector) vector {
	v := newVector()
	line := instruction{writes: []*register{v.register}}
	for _, source := range sources {
		line.reads = append(line.reads, source.register)
	}
	line.text = func() string {
		all, bits := append([]*register{v.register}, line.reads...), opcode
		for i, r := range all {
			bits |= uint32(r.number) << [...]int{0, 5, 16}[i]
		}
		return fmt.Sprintf("\tWORD    $%#08x // %s", bits, spelling{syntax, all})
	}
	appendLine(line)
	return v
}

// A comparison sets each byte to all ones where it holds, and to zero elsewhere: these are flags.
type comparison func(a, b vector) vector

func same(a, b vector) vector    { return apply("VCMEQ", a, b) }
func overlap(a, b vector) vector { return apply("VCMTST", a, b) }
func above(a, b vector) vector   { return encode(0x6E203400, "cmhi v%d.16b, v%d.16b, v%d.16b", a, b) }

// greater takes the bytes as signed numbers, so that all but ASCII is negative.
func greater(a, b vector) vector { return encode(0x4E203400, "cmgt v%d.16b, v%d.16b, v%d.16b", a, b) }

func both(a, b vector) vector   { return apply("VAND", a, b) }
func either(a, b vector) vector { return apply("VORR", a, b) }

func lowNibbles(v vector) vector  { return both(v, splat(0x0F)) }
func highNibbles(v vector) vector { return apply("VUSHR", imm(4), v) }

// lookUp replaces each byte by its entry in a table, or by zero if it is beyond the table's end.
func lookUp(indexes vector, entries ...vector) vector {
	return apply("VTBL", indexes, vectors(entries))
}

// splat returns a vector with c in every byte. It must not be changed.
func splat(c byte) vector {
	if v, ok := current.pinned[c]; ok {
		return v
	}
	return apply("VMOVI", imm(c))
}

// pin makes the splats of some bytes once, ahead of a loop, until unpin is called.
func pin(constants ...byte) (unpin func()) {
	for _, c := range constants {
		current.pinned[c] = splat(c)
	}
	return func() {
		for _, c := range constants {
			delete(current.pinned, c)
		}
	}
}

func loadVector(from spelling) vector {
	v := newVector()
	set(v.as("F%d"), "FMOVQ", from)
	return v
}

func storeVector(v vector, to spelling) { do("FMOVQ", v.as("F%d"), to) }

// loadList reads n vectors at p with one of VLD1 to VLD4.
func loadList(mnemonic string, p gpr, n int) vectors {
	list := consecutiveVectors(n)
	set(list, mnemonic, p.as("(R%d)"))
	return list
}

// loadVectors reads one to four vectors at p.
func loadVectors(p gpr, n int) vectors { return loadList("VLD1", p, n) }

// half moves the low (0) or the high (1) half of v to a general register.
func (v vector) half(i int) gpr {
	if i == 0 {
		return value("FMOVD", v.as("F%d"))
	}
	return value("VMOV", v.as("V%d.D[1]"))
}

// toVector moves m to the low half of a vector whose high half is zero.
func toVector(m gpr) vector {
	v := newVector()
	set(v.as("F%d"), "FMOVD", m)
	return v
}

// nibbleMask returns four bits for each of a vector's flags. It keeps the middle of each pair of bytes.
func nibbleMask(flagged vector) gpr {
	return encode(0x0F0C8400, "shrn v%d.8b, v%d.8h, #4", flagged).half(0)
}

// byteCounts counts the bits in each byte of m. Only vectors have an instruction for that.
func byteCounts(m gpr) vector { return apply("VCNT", toVector(m)) }

func bitCount(m gpr) gpr {
	total := newVector()
	set(total.as("V%d"), "VUADDLV", byteCounts(m).as("V%d.B8"))
	return total.half(0)
}

// A block is 64 bytes dealt out to four vectors: byte i is in lane i/4 of vector i%4. The bits that
// are neighbours in a mask then come from the same lane, where shifts can gather them.
type block [4]vector

func load(p gpr) block { return block(loadList("VLD4", p, len(block{}))) }

func (b block) each(change func(vector) vector) (out block) {
	for i, v := range b {
		out[i] = change(v)
	}
	return out
}

// mask turns a block of flags, which it uses up, into one bit a byte. VSRI shifts its source down and
// puts it below the top bits of its destination, so three of them gather a lane's flags in its high nibble.
func (b block) mask() gpr {
	update(b[1], "VSRI", imm(1), b[0])
	update(b[3], "VSRI", imm(1), b[2])
	update(b[3], "VSRI", imm(2), b[1])
	update(b[3], "VSRI", imm(4), b[3])
	return nibbleMask(b[3])
}

func (b block) equal(c byte) gpr {
	want := splat(c)
	return b.each(func(v vector) vector { return same(v, want) }).mask()
}

// folded returns b with bit 5 set everywhere, which turns square brackets into braces.
func (b block) folded() block {
	bit := splat(0x20)
	return b.each(func(v vector) vector { return either(v, bit) })
}

// A grid is a block made ready for tests against any set of ASCII characters. The low nibble of a byte
// looks up a word of the set, and its high nibble names a bit in that.
type grid struct{ words, bits block }

func (b block) grid() grid {
	low, powers := splat(0x0F), loadVector(at(table("powers", []byte{1, 2, 4, 8, 16, 32, 64, 128, 15: 0}), 0))
	return grid{
		words: b.each(func(v vector) vector { return both(v, low) }),
		bits:  b.each(func(v vector) vector { return lookUp(highNibbles(v), powers) }),
	}
}

func (g grid) oneOf(name, set string) gpr {
	words := make([]byte, vectorSize)
	for c := range rune(0x80) {
		if strings.ContainsRune(set, c) {
			words[c&15] |= 1 << (c >> 4)
		}
	}
	members := loadVector(at(table(name, words), 0))
	var flagged block
	for i := range flagged {
		flagged[i] = overlap(lookUp(g.words[i], members), g.bits[i])
	}
	return flagged.mask()
}
