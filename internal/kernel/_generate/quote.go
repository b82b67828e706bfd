package main

//nolint:revive,staticcheck // with dot imports, avo code reads as assembly
import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// quote emits Quote. Invalid UTF-8, U+2028 and U+2029 are left to Go.
func quote(w width) {
	c := newCopier(w)
	plain, _ := setTable(`"`)
	html, _ := setTable(`"<>&`)
	chosen := address(plain)
	escapeHTML := Load(Param("escapeHTML"), GP8())
	TESTB(escapeHTML, escapeHTML)
	CMOVQNE(address(html), chosen)
	members := w.lanes(at(chosen, 0))

	rules := copyRules{
		stops:    func(b block) flags { return b.inTable(members).or(b.equal('\\')).or(b.controls()) },
		declined: w.separators,
		short:    w.label("short"),
	}
	room := c.run(rules)
	c.need(8, c.dst, c.dstEnd)
	escape := GP64()
	MOVBLZX(at(c.src, 0), escape.As32())
	MOVQ(Mem{Base: address(table("escapes", lookup.Escapes())), Index: escape, Scale: 8}, escape)
	MOVQ(escape, at(c.dst, 0))
	SHRQ(Imm(56), escape)
	c.advance(Imm(1), escape)
	SHRQ(Imm(1), c.ahead)
	c.resume()

	if w == avx2 {
		c.copyShort(room, rules)
	}
	w.mark("exit")
	c.finish()
}

// separators marks the last byte of each U+2028 and U+2029: E2 80 A8 and E2 80 A9.
func (w width) separators(earlier [4]VecVirtual) GPVirtual {
	differences := w.or(w.xor(w.splat(0xE2), earlier[2]), w.xor(w.splat(0x80), earlier[1]))
	differences = w.or(differences, w.xor(w.splat(0xA9), w.or(w.splat(1), earlier[0])))
	return w.blockOf(differences).equal(0).mask()
}

// copyShort stands in for the masked moves that AVX2 lacks. It copies n bytes, fewer than a vector, as
// two overlapping pieces, and advances if they are all plain ASCII. It ends at "exit".
func (c copier) copyShort(n Register, rules copyRules) {
	head, tail := YMM(), YMM()
	c.mark("short")
	for _, piece := range []struct {
		size      int
		broadcast func(m Mem, v VecVirtual)
		store     func(v Register, m Mem)
	}{
		{16, func(m Mem, v VecVirtual) { VBROADCASTI128(m, v) }, func(v Register, m Mem) { VMOVDQU(v, m) }},
		{8, func(m Mem, v VecVirtual) { VPBROADCASTQ(m, v) }, func(v Register, m Mem) { VMOVQ(v, m) }},
		{4, func(m Mem, v VecVirtual) { VPBROADCASTD(m, v) }, func(v Register, m Mem) { VMOVD(v, m) }},
		{2, func(m Mem, v VecVirtual) { VPBROADCASTW(m, v) }, func(v Register, m Mem) { VPEXTRW(Imm(0), v, m) }},
		{1, func(m Mem, v VecVirtual) { VPBROADCASTB(m, v) }, func(v Register, m Mem) { VPEXTRB(Imm(0), v, m) }},
	} {
		smaller := fmt.Sprintf("below_%d", piece.size)
		CMPQ(n, Imm(uint64(piece.size)))
		JLT(c.label(smaller))
		piece.broadcast(at(c.src, 0), head)
		piece.broadcast(indexed(c.src, n, -piece.size), tail)
		piece.store(head.AsX(), at(c.dst, 0))
		piece.store(tail.AsX(), indexed(c.dst, n, -piece.size))
		JMP(c.label("short_copied"))
		c.mark(smaller)
	}
	JMP(c.label("exit"))

	c.mark("short_copied")
	VPBLENDD(U8(0xF0), tail, head, head)
	ORQ(c.nonASCII(head), rules.stops(c.blockOf(head)).mask())
	JNZ(c.label("exit"))
	c.advance(n, n)
}
