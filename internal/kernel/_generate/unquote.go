package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// unquote emits Unquote. Lone surrogates, like everything that is wrong, are left to Go.
func unquote(w width) {
	c := newCopier(w)
	c.run()
	w.jumpIfByte(at(c.src, 0), JNE, '"', "not_closed")
	INCQ(c.src)
	c.finishUnquote(1)

	w.mark("not_closed")
	w.jumpIfByte(at(c.src, 0), JNE, '\\', "exit")
	c.decodeEscapes()
	w.mark("after_ascii")
	c.resolveDense()
	w.mark("resume")
	c.resume()

	w.mark("exit")
	c.finishUnquote(0)
}

func (c copier) finishUnquote(closed uint64) {
	result := GP8()
	MOVB(Imm(closed), result)
	Store(result, Return("closed"))
	c.finish()
}

// decodeEscapes decodes a run of escapes and jumps to "after_ascii" or "resume". Each escape needs a byte after it,
// which tells whether the run goes on.
func (c copier) decodeEscapes() {
	c.mark("escape")
	c.need(2+1, c.src, c.srcEnd, "exit")
	c.need(4, c.dst, c.dstEnd, "exit")
	letter := loadByte(at(c.src, 1))
	c.jumpIf(letter.As32(), JEQ, Imm('u'), "code")
	MOVBLZX(indexed(address(table("unescaped", lookup.Unescaped())), letter, 0), letter.As32())
	TESTL(letter.As32(), letter.As32())
	JZ(c.label("exit"))
	c.put(letter.As32(), 1, 2)

	c.mark("code")
	r := c.codeAt(0)
	c.jumpIf(r, JCS, U32(0x800), "below_800")
	offset := GP32()
	MOVL(r, offset)
	SUBL(U32(0xD800), offset)
	c.jumpIf(offset, JCS, U32(0x800), "surrogate")
	c.put(r, 3, 6)

	c.mark("below_800")
	c.jumpIf(r, JCS, U32(0x80), "below_80")
	c.put(r, 2, 6)
	c.mark("below_80")
	c.put(r, 1, 6)

	c.mark("surrogate")
	c.jumpIf(offset, JCC, U32(0x400), "exit")
	second := c.codeAt(6)
	CMPW(at(c.src, 6), U16('\\'|'u'<<8))
	JNE(c.label("exit"))
	SUBL(U32(0xDC00), second)
	c.jumpIf(second, JCC, U32(0x400), "exit")
	SHLL(Imm(10), offset)
	ADDL(second, offset)
	ADDL(U32(0x10000), offset)
	c.put(offset, 4, 12)
}

// codeAt returns the value of the four digits of the \u escape at an offset from src.
func (c copier) codeAt(offset int) Register {
	c.need(offset+6+1, c.src, c.srcEnd, "exit")
	base, code := address(table("hex_values", lookup.HexValues())), zero().As32()
	for i := range 4 {
		digit := loadByte(at(c.src, offset+2+i))
		MOVBLSX(indexed(base, digit, 0), digit.As32())
		if i < 3 {
			SHLL(Imm(uint64(12-4*i)), digit.As32())
		}
		ORL(digit.As32(), code)
	}
	JS(c.label("exit"))
	return code
}

// put writes r as size bytes of UTF-8, passes the read bytes of its escape, and jumps to what follows.
func (c copier) put(r Register, size, read int) {
	encoded := r
	if size > 1 {
		encoded = GP32()
		MOVL(U32([...]uint32{2: 0xC080, 3: 0xE08080, 4: 0xF0808080}[size]<<(32-8*size)), encoded)
		for i := range size {
			group := GP32()
			MOVL(r, group)
			ANDL(U32(0x3F<<(6*i)), group)
			if shift := 32 - 8*size + 2*i; shift > 0 {
				SHLL(Imm(uint64(shift)), group)
			}
			ORL(group, encoded)
		}
		BSWAPL(encoded)
	}
	MOVL(encoded, at(c.dst, 0))
	c.advance(Imm(uint64(read)), Imm(uint64(size)))
	SHRQ(Imm(uint64(read)), c.ahead)
	c.jumpIfByte(at(c.src, 0), JEQ, '\\', "escape")
	if size == 1 {
		JMP(c.label("after_ascii"))
	} else {
		JMP(c.label("resume"))
	}
}
