package main

import "github.com/briskjson/json/internal/kernel/generate/lookup"

// A copier moves text from the parameter src to dst, a vector at a time. It stores each vector before it
// looks at it, and then advances only over the bytes that were right as they are. Its masks are nibbleMasks.
type copier struct {
	src, srcEnd, srcLast gpr // A whole vector fits at srcLast and dstLast, and no later.
	dst, dstEnd, dstLast gpr
	ahead                gpr // At a stop, this marks the stops and non-ASCII bytes from src to the end of the last vector.
}

func newCopier() copier {
	c := copier{dst: param("dst_base"), ahead: newGPR()}
	c.src, c.srcEnd = bounds("src")
	c.dstEnd = add(c.dst, param("dst_len"))
	c.srcLast, c.dstLast = sub(c.srcEnd, imm(vectorSize)), sub(c.dstEnd, imm(vectorSize))
	return c
}

// copyRules are what Quote and Unquote do differently while copying.
type copyRules struct {
	// stops flags the ASCII bytes that need work, of which zero is one. Given greater, it flags all but ASCII too.
	stops func(v vector, exceeds comparison) vector
	// declined flags valid characters that are left to Go, with the splats that it needs. It may be nil.
	declined  func(earlier [4]vector) vector
	constants []byte
}

// run emits the loop "copy", which falls through with src at a stop, which it returns. It jumps to "exit"
// at the end of src, with less than a vector of room in dst, and before invalid UTF-8.
func (c copier) run(rules copyRules) (stop gpr) {
	jump("copy")
	mark("whole")
	c.advance(imm(vectorSize), imm(vectorSize))
	mark("copy")
	set(c.ahead, "MOVD", nibbleMask(rules.stops(c.copyVector("ascii", "exit"), greater)))
	jumpIfZero(c.ahead, "whole")
	c.advanceToLowest(c.ahead)

	mark("stop")
	jumpIf(c.src, "GE", c.srcEnd, "exit")
	mark("at_stop")
	stop = value("MOVBU", at(c.src, 0))
	branch("unicode", "TBNZ", imm(7), stop)
	outOfLine("unicode", func() { c.runUnicode(rules) })
	return stop
}

// runUnicode copies and checks UTF-8 from a character boundary up to a stop. Its steps are whole vectors
// that may cut a character, so that no load waits for the step before.
func (c copier) runUnicode(rules copyRules) {
	defer pin(rules.constants...)()
	start, checker := clone(c.src), newUTF8Checker()
	jump("unicode_copy")
	mark("unicode_whole")
	c.advance(imm(vectorSize), imm(vectorSize))
	mark("unicode_copy")
	v := c.copyVector("unicode", "back")
	earlier := checker.earlier(v)
	faults := checker.invalidUTF8(earlier)
	if rules.declined != nil {
		faults = either(faults, rules.declined(earlier))
	}
	ends := nibbleMask(either(faults, rules.stops(v, above)))
	jumpIfZero(ends, "unicode_whole")

	set(c.ahead, "MOVD", nibbleMask(rules.stops(v, greater)))
	c.advanceToLowest(ends)
	jumpIfZero(and(nibbleMask(faults), throughLowest(ends)), "stop")

	// The last character before src may be cut or wrong: go back to its start.
	mark("back")
	jumpIf(c.src, "EQ", start, "exit")
	decrease(c.src, imm(1))
	decrease(c.dst, imm(1))
	jumpIf(shiftDown(value("MOVBU", at(c.src, 0)), imm(6)), "EQ", imm(0b10), "back")
	jump("exit")
}

// resume goes on after an escape, whose bytes have been shifted out of ahead. Taking the next stop from
// there spares it the wait for a new load, comparison and move to a general register.
func (c copier) resume() {
	jumpIfZero(c.ahead, "copy")
	jumpIf(c.src, "GT", c.srcLast, "copy")
	jumpIf(c.dst, "GT", c.dstLast, "exit")
	storeVector(loadVector(at(c.src, 0)), at(c.dst, 0))
	c.advanceToLowest(c.ahead)
	jump("at_stop")
}

// copyVector copies the result of loadVector and returns it, or jumps to full.
func (c copier) copyVector(name, full string) vector {
	jumpIf(c.dst, "GT", c.dstLast, full)
	v := c.loadVector(name)
	storeVector(v, at(c.dst, 0))
	return v
}

// loadVector returns the vector at src. What lies beyond the end of src becomes zeros, and so stops.
// name sets the labels of one use apart.
func (c copier) loadVector(name string) vector {
	jumpIf(c.src, "GT", c.srcLast, name+"_tail")
	v := loadVector(at(c.src, 0))
	outOfLine(name+"_tail", func() { c.loadTail(name, v) })
	mark(name + "_loaded")
	return v
}

// loadTail stands in for the masked load that NEON lacks. It reads the last vector of src and moves that
// down, or else reads a short src as overlapping pieces.
func (c copier) loadTail(name string, v vector) {
	loaded := name + "_loaded"
	jumpIf(c.srcLast, "LT", param("src_base"), name+"_short")
	from := loadVector(at(add(table("identity", lookup.Identity(2*vectorSize)), sub(c.src, c.srcLast)), 0))
	set(v, "VTBL", from, vectors{loadVector(at(c.srcLast, 0))})
	jump(loaded)

	mark(name + "_short")
	n := sub(c.srcEnd, c.src)
	// placed returns the piece of src at an offset, shifted to that offset in a word.
	placed := func(move string, offset gpr) gpr {
		return shiftUp(value(move, indexed(c.src, offset)), shiftUp(offset, imm(3)))
	}
	jumpIf(n, "LE", imm(8), name+"_word")
	set(v.as("F%d"), "FMOVD", at(c.src, 0))
	update(v.as("V%d.D[1]"), "VMOV", shiftDown(value("MOVD", at(c.srcEnd, -8)), value("NEG", n.up(3))))
	jump(loaded)

	mark(name + "_word")
	jumpIf(n, "LT", imm(4), name+"_bytes")
	set(v.as("F%d"), "FMOVD", or(value("MOVWU", at(c.src, 0)), placed("MOVWU", sub(n, imm(4)))))
	jump(loaded)

	mark(name + "_bytes")
	set(v, "VMOVI", imm(0))
	jumpIfZero(n, loaded)
	outer := or(value("MOVBU", at(c.src, 0)), placed("MOVBU", sub(n, imm(1))))
	set(v.as("F%d"), "FMOVD", or(outer, placed("MOVBU", shiftDown(n, imm(1)))))
	jump(loaded)
}

func (c copier) advance(read, written operand) {
	increase(c.src, read)
	increase(c.dst, written)
}

// advanceToLowest passes the bytes before the first one in m.
func (c copier) advanceToLowest(m gpr) {
	bits := lowest(m)
	c.advance(bits.down(2), bits.down(2))
	set(c.ahead, "LSR", bits, c.ahead)
}

// passEscape advances over what has been read and written for one escape.
func (c copier) passEscape(read int, written operand) {
	c.advance(imm(read), written)
	set(c.ahead, "LSR", imm(4*read), c.ahead)
}

// need jumps to "exit" unless there are n bytes from p to end.
func need(n int, p, end gpr) { jumpIf(add(p, imm(n)), "GT", end, "exit") }

// finish returns with the results read and written.
func (c copier) finish() {
	storeProgress(c.src, "src", "read")
	storeProgress(c.dst, "dst", "written")
	leave()
}
