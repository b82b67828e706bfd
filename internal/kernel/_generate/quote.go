package main

import (
	"github.com/briskjson/json/internal/kernel/generate/lookup"
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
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
	if w == avx2 {
		copyIfPlain()
	} else {
		copyIfPlainByMask()
	}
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
	w.jumpIf(q.src, JGT, lastWhole, "last")
	q.step("whole", w.loadVector(at(q.src, 0)), nil)
	if w == avx2 {
		q.passNonASCII(lastWhole)
	}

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
	w.jumpIfZero(q.cut, "exit")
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

// quoteStops flags the members of a setTable, backslashes, control bytes and all that is not ASCII.
func (b block) quoteStops(members Register) flags {
	return b.inTable(members).or(b.equal('\\')).or(b.less(' '))
}

// step writes v, or its first size bytes if that is not nil. It jumps to name+"_done", or to "refused".
func (q quoter) step(name string, v VecVirtual, size Register) {
	done, b := q.label(name+"_done"), q.blockOf(v)
	q.move(v, indexed(q.src, q.shift, 0))
	stops := b.quoteStops(q.members).mask()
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
	q.jumpIf(need, JGT, q.maxShift, "refused")
	SHRQ(Imm(uint64(q.width-1)), nonASCII)
	MOVQ(nonASCII, q.cut)
	TESTQ(stops, stops)
	if q.width == avx2 && size == nil {
		JZ(q.label("non_ascii"))
	} else {
		JZ(done)
	}
	q.escape(name, v, stops)
	JMP(done)
}

// escape overwrites each stop of v in dst, and stores the bytes after it again. They come from a copy,
// since src may end too soon for another load.
func (q quoter) escape(name string, v VecVirtual, stops Register) {
	q.move(v, q.copied)
	escapes := address(table("escapes", lookup.Escapes()))
	q.mark(name + "_escape")
	offset := lowest(stops)
	rest := q.loadVector(q.copied.Idx(offset, 1).Offset(1))
	ADDQ(q.src, offset)
	word := loadByte(at(offset, 0))
	MOVQ(Mem{Base: escapes, Index: word, Scale: 8}, word)
	MOVQ(word, indexed(offset, q.shift, 0))
	SHRQ(Imm(56), word)
	LEAQ(indexed(q.shift, word, -1), q.shift)
	q.move(rest, indexed(offset, q.shift, 1))
	BLSRQ(stops, stops)
	JNZ(q.label(name + "_escape"))
}

// separators marks the last byte of each U+2028 and U+2029: E2 80 A8 and E2 80 A9.
func (w width) separators(earlier [4]Op) GPVirtual {
	differences := w.or(w.xor(w.splat(0xE2), earlier[2]), w.xor(w.splat(0x80), earlier[1]))
	differences = w.or(differences, w.xor(w.splat(0xA9), w.or(w.splat(1), earlier[0])))
	return w.blockOf(differences).equal(0).mask()
}

// copyIfPlain returns from Quote if src has 16 to 128 bytes and is ASCII without escapes, as most names, URLs
// and ids are. It covers src with loads that overlap, which spares AVX2 the loop and the shuffles of loadLast.
func copyIfPlain() {
	const w = avx2
	src, size, dst := baseOf("src"), lengthOf("src"), baseOf("dst")
	last := address(at(size, -laneSize))
	w.jumpIf(last, JHI, Imm(4*uint64(w)-laneSize), "general")
	w.jumpIf(lengthOf("dst"), JLT, size, "general")
	set, _ := setTable(`"<>&`)
	members := w.lanes(set)
	finish := func(vectors ...VecVirtual) {
		stops := block{w, vectors}.quoteStops(members)
		for _, part := range stops.parts[1:] {
			VPOR(part, stops.parts[0], stops.parts[0])
		}
		found := flags{w, stops.parts[:1]}.mask()
		TESTQ(found, found)
		returnIfPlain(w, size)
	}
	w.jumpIf(size, JHI, Imm(2*uint64(w)), "plain_vectors")

	Comment("Four lanes: the first, the last, and their neighbours as far as there is room for them.")
	second, third := GP64(), clone(last)
	MOVL(U32(laneSize), second.As32())
	CMPQ(last, second)
	CMOVQLT(last, second)
	SUBQ(second, third)
	pair := func(a, b Register) VecVirtual {
		lower, upper, both := XMM(), XMM(), YMM()
		VMOVDQU(indexed(src, a, 0), lower)
		VMOVDQU(indexed(src, b, 0), upper)
		VMOVDQU(lower, indexed(dst, a, 0))
		VMOVDQU(upper, indexed(dst, b, 0))
		VINSERTI128(Imm(1), upper, lower.AsY(), both)
		return both
	}
	finish(pair(nil, second), pair(third, last))

	w.mark("plain_vectors")
	copied := func(from Register, vectors int) VecVirtual {
		v := w.loadVector(indexed(src, from, vectors*int(w)))
		w.move(v, indexed(dst, from, vectors*int(w)))
		return v
	}
	finish(copied(nil, 0), copied(nil, 1), copied(size, -2), copied(size, -1))
	w.mark("general")
}

// copyIfPlainByMask is copyIfPlain for AVX-512, and for any size up to 128 bytes. It spares those the setup of the loop,
// which takes twice the instructions that the work does.
func copyIfPlainByMask() {
	const w = avx512
	src, size, dst := baseOf("src"), lengthOf("src"), baseOf("dst")
	w.jumpIf(lengthOf("dst"), JLT, U32(2*w), "general")
	set, _ := setTable(`"<>&`)
	members := w.lanes(set)
	copied := func(v VecVirtual, to Mem) (stops GPVirtual) {
		w.move(v, to)
		return w.blockOf(v).quoteStops(members).mask()
	}
	w.jumpIf(size, JHI, Imm(uint64(w)), "plain_vectors")
	stops := copied(w.loadLast(nil, src, nil, size), at(dst, 0))
	BZHIQ(size, stops, stops)
	returnIfPlain(w, size)

	w.mark("plain_vectors")
	w.jumpIf(size, JHI, U32(2*w), "general")
	first, last := w.loadVector(at(src, 0)), w.loadVector(indexed(src, size, -int(w)))
	ORQ(copied(first, at(dst, 0)), copied(last, indexed(dst, size, -int(w))))
	returnIfPlain(w, size)
	w.mark("general")
}

// returnIfPlain returns from Quote with size bytes copied if the zero flag is set, and otherwise jumps to "general".
func returnIfPlain(w width, size Register) {
	JNZ(w.label("general"))
	Store(size, Return("read"))
	Store(size, Return("written"))
	leave()
}

// passNonASCII follows a whole vector that had no escape but was not ASCII, and copies more of those with half
// the instructions of step: constants stay in registers, earlier bytes are loaded, and one test covers all.
// It leaves to step the first vector that is ASCII, or may need anything else than copying.
func (q quoter) passNonASCII(lastWhole Register) {
	q.mark("non_ascii")
	defer q.hold(badPairs(0), badPairs(1), badPairs(2), splatTable(0x0F), splatTable(0x80))()
	q.mark("non_ascii_next")
	ADDQ(Imm(uint64(q.width)), q.src)
	q.jumpIf(q.src, JGT, lastWhole, "non_ascii_done")
	v := q.loadVector(at(q.src, 0))
	q.jumpIfZero(q.nonASCII(v), "non_ascii_done")
	q.move(v, indexed(q.src, q.shift, 0))
	earlier := [4]Op{v, at(q.src, -1), at(q.src, -2), at(q.src, -3)}
	faults := q.utf8Faults(earlier)
	Comment("E2 80 starts the separators, and some punctuation.")
	faults = q.or(faults, q.and(q.apply(VPCMPEQB, earlier[2], q.splat(0xE2)), q.apply(VPCMPEQB, earlier[1], q.splat(0x80))))
	faults = q.or(faults, q.blockOf(v).inTable(q.members).or(q.blockOf(v).equal('\\')).parts[0])
	faults = q.or(faults, q.apply(VPSUBUSB, v, q.splat(' ')))
	VPTEST(faults, faults)
	JZ(q.label("non_ascii_next"))

	q.mark("non_ascii_done")
	q.move(at(q.src, -int(q.width)), q.previous)
	MOVBLZX(at(q.src, -1), q.cut.As32())
	SHRL(Imm(7), q.cut.As32())
	JMP(q.label("more"))
}
