package main

import "github.com/briskjson/json/internal/kernel/generate/lookup"

// unquote emits Unquote. Lone surrogates, like everything that is wrong, are left to Go.
func unquote() {
	pin(stopConstants...)
	c := newCopier()
	stop := c.run(copyRules{stops: stringStops})
	jumpIf(stop, "NE", imm('"'), "not_closed")
	increase(c.src, imm(1))
	store(constant(1), "closed")
	c.finish()

	mark("not_closed")
	jumpIf(stop, "NE", imm('\\'), "exit")
	c.decodeEscapes()
	mark("resume")
	c.resume()

	mark("exit")
	store(zeroRegister, "closed")
	c.finish()
}

// decodeEscapes decodes a run of escapes and jumps to "resume". Each escape needs a byte after it,
// which tells whether the run goes on.
func (c copier) decodeEscapes() {
	mark("escape")
	need(2+1, c.src, c.srcEnd)
	need(4, c.dst, c.dstEnd)
	letter := value("MOVBU", at(c.src, 1))
	jumpIf(letter, "EQ", imm('u'), "code")
	meant := value("MOVBU", indexed(table("unescaped", lookup.Unescaped()), letter))
	jumpIfZero(meant, "exit")
	c.put(meant, 1, 2)

	mark("code")
	r := c.codeAt(0)
	jumpIf(r, "LO", imm(0x800), "below_800")
	jumpIf(shiftDown(r, imm(11)), "EQ", imm(0xD800>>11), "surrogate")
	c.put(r, 3, 6)

	mark("below_800")
	jumpIf(r, "LO", imm(0x80), "below_80")
	c.put(r, 2, 6)
	mark("below_80")
	c.put(r, 1, 6)

	mark("surrogate")
	jumpIf(shiftDown(r, imm(10)), "NE", imm(0xD800>>10), "exit")
	second := c.codeAt(6)
	jumpIf(value("MOVHU", at(c.src, 6)), "NE", constant('\\'|'u'<<8), "exit")
	jumpIf(shiftDown(second, imm(10)), "NE", imm(0xDC00>>10), "exit")
	c.put(add(or(field(second, 0, 10), field(r, 0, 10).up(10)), imm(0x10000)), 4, 12)
}

// codeAt returns the value of the four digits of the \u escape at an offset from src.
func (c copier) codeAt(offset int) gpr {
	need(offset+6+1, c.src, c.srcEnd)
	values := table("hex_values", lookup.HexValues())
	digit := func(i int) gpr { return value("MOVB", indexed(values, value("MOVBU", at(c.src, offset+2+i)))) }
	code := or(or(digit(3), digit(2).up(4)), or(digit(1), digit(0).up(4)).up(8))
	branch("exit", "TBNZ", imm(63), code)
	return code
}

// put writes r as size bytes of UTF-8, passes the read bytes of its escape, and jumps to what follows.
func (c copier) put(r gpr, size, read int) {
	encoded := r
	if size > 1 {
		encoded = constant([...]imm{2: 0x80C0, 3: 0x8080E0, 4: 0x808080F0}[size])
		for i := range size {
			include(encoded, field(r, 6*(size-1-i), 6).up(8*i))
		}
	}
	do("MOVW", encoded, at(c.dst, 0))
	c.passEscape(read, imm(size))
	jumpIf(value("MOVBU", at(c.src, 0)), "EQ", imm('\\'), "escape")
	jump("resume")
}
