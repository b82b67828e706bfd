package main

//nolint:revive,staticcheck // with dot imports, avo code reads as assembly
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// A quoter takes whole vectors of src whatever they hold, so that no load waits for the step before.
type quoter struct {
	width
	src      GPVirtual
	shift    GPVirtual // from a byte of src to its place in dst
	maxShift GPVirtual // what dst has room for
	members  Register  // the setTable of what is escaped, besides backslashes and controls
	previous VecVirtual
	cut      GPVirtual // 1 if the last vector ended outside ASCII, and so is in previous
	copied   Mem       // room for two vectors
}

// quote emits Quote. A vector with invalid UTF-8, U+2028 or U+2029 is left to Go.
func quote(w width) {
	w.pin(`\`, " ")
	start, end := bounds("src")
	q := quoter{w, clone(start), GP64(), GP64(), w.escapedSet(), w.zeros(), zero(), AllocLocal(2 * int(w))}
	Load(Param("dst").Base(), q.shift)
	Load(Param("dst").Len(), q.maxShift)
	SUBQ(start, q.shift)
	ADDQ(start, q.maxShift)
	SUBQ(end, q.maxShift)
	SUBQ(U32(quoteSlack), q.maxShift)
	JLT(w.label("exit"))
	ADDQ(q.shift, q.maxShift)
	lastWhole := address(at(end, -int(w)))
	JMP(w.label("more"))

	w.mark("whole_done")
	ADDQ(Imm(uint64(w)), q.src)
	w.mark("more")
	CMPQ(q.src, lastWhole)
	JGT(w.label("last"))
	v := w.vector()
	w.move(at(q.src, 0), v)
	q.step("whole", v, nil)

	w.mark("last")
	Comment("The zeros after the last bytes show a character that is cut short.")
	left := clone(end)
	SUBQ(q.src, left)
	q.step("last", w.loadLast(start, q.src, end, left), left)
	w.mark("last_done")
	MOVQ(end, q.src)

	w.mark("exit")
	storeProgress(address(indexed(q.src, q.shift, 0)), "dst", "written")
	storeProgress(q.src, "src", "read")
	leave()

	w.mark("refused")
	Comment("Give back the character before this vector, since it may be cut.")
	TESTQ(q.cut, q.cut)
	JZ(w.label("exit"))
	const lastContinuation = -0x41 // 0xBF
	w.mark("back")
	DECQ(q.src)
	CMPB(at(q.src, 0), I8(lastContinuation))
	JLE(w.label("back"))
	JMP(w.label("exit"))
}

func (w width) escapedSet() Register {
	plain, _ := setTable(`"`)
	html, _ := setTable(`"<>&`)
	chosen := address(plain)
	escapeHTML := Load(Param("escapeHTML"), GP8())
	TESTB(escapeHTML, escapeHTML)
	CMOVQNE(address(html), chosen)
	return w.lanes(at(chosen, 0))
}

// step writes v, or its first size bytes if that is not nil. It jumps to name+"_done", or to "refused".
func (q quoter) step(name string, v VecVirtual, size Register) {
	done, b := q.label(name+"_done"), q.blockOf(v)
	q.move(v, indexed(q.src, q.shift, 0))
	stops := b.inTable(q.members).or(b.equal('\\')).or(b.less(' ')).mask()
	if size != nil {
		BZHIQ(size, stops, stops)
	}
	or(stops, q.cut)
	JZ(done)

	nonASCII := q.nonASCII(v)
	or(nonASCII, q.cut)
	JZ(q.label(name + "_checked"))
	earlier := q.earlier(v, q.previous)
	ORQ(q.invalidUTF8(earlier), q.separators(earlier))
	JNZ(q.label("refused"))
	q.move(v, q.previous)
	q.mark(name + "_checked")

	const mostGrowth = 5 // of a byte, as \u0000
	XORQ(nonASCII, stops)
	need := bitCount(stops)
	LEAQ(Mem{Base: need, Index: need, Scale: mostGrowth - 1}, need)
	ADDQ(q.shift, need)
	CMPQ(need, q.maxShift)
	JGT(q.label("refused"))
	SHRQ(Imm(uint64(q.width-1)), nonASCII)
	MOVQ(nonASCII, q.cut)
	TESTQ(stops, stops)
	JZ(done)
	q.escape(name, v, stops)
	JMP(done)
}

// escape overwrites each stop of v in dst, and stores the bytes after it again. They come from a copy,
// since src may end too soon for another load.
func (q quoter) escape(name string, v VecVirtual, stops Register) {
	q.move(v, q.copied)
	escapes := address(table("escapes", lookup.Escapes()))
	q.mark(name + "_escape")
	offset, word, rest := lowest(stops), GP64(), q.vector()
	q.move(q.copied.Idx(offset, 1).Offset(1), rest)
	ADDQ(q.src, offset)
	MOVBLZX(at(offset, 0), word.As32())
	MOVQ(Mem{Base: escapes, Index: word, Scale: 8}, word)
	MOVQ(word, indexed(offset, q.shift, 0))
	SHRQ(Imm(56), word)
	LEAQ(indexed(q.shift, word, -1), q.shift)
	q.move(rest, indexed(offset, q.shift, 1))
	BLSRQ(stops, stops)
	JNZ(q.label(name + "_escape"))
}

// separators marks the last byte of each U+2028 and U+2029: E2 80 A8 and E2 80 A9.
func (w width) separators(earlier [4]VecVirtual) GPVirtual {
	differences := w.or(w.xor(w.splat(0xE2), earlier[2]), w.xor(w.splat(0x80), earlier[1]))
	differences = w.or(differences, w.xor(w.splat(0xA9), w.or(w.splat(1), earlier[0])))
	return w.blockOf(differences).equal(0).mask()
}
