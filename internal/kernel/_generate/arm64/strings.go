package main

// A stringFinder finds the strings in consecutive blocks.
type stringFinder struct {
	open    gpr // It is all ones if the previous block ended inside a string.
	escapes escapeCarries
}

func newStringFinder() stringFinder { return stringFinder{constant(0), escapeCarries{constant(0)}} }

// quotes returns the quotes that are not escaped, and adds bad escapes to errors.
func (s stringFinder) quotes(b classified, errors gpr) gpr {
	quotes, backslashes := b.all(quoteClass), b.all(backslashClass)
	jumpIfNonzero(or(backslashes, s.escapes.pending), "escapes")
	outOfLine("escapes", func() {
		set(quotes, "BIC", s.escapes.check(b.block, backslashes, errors), quotes)
		jump("escapes_done")
	})
	mark("escapes_done")
	return quotes
}

// insideStrings marks each string from its opening quote to the byte before its closing one, and updates open.
func insideStrings(quotes, open gpr) gpr {
	inside := xor(prefixXOR(quotes), open)
	set(open, "ASR", imm(63), inside)
	return inside
}

// prefixXOR returns at each bit the XOR of m's bits up to there. A carry-less product would be
// optional hardware, and a trip to the vector registers and back.
func prefixXOR(m gpr) gpr {
	for n := 1; n < blockSize; n *= 2 {
		m = xor(m, m.up(n))
	}
	return m
}

// stopConstants are the splats that stringStops needs.
var stopConstants = []byte{2, ' ' + 1, '\\'}

// stringStops flags quotes, backslashes and control bytes, and with greater for above all that is not ASCII too.
// Flipping bit 1 swaps the quote with the space, which puts it next to the control bytes.
func stringStops(v vector, exceeds comparison) vector {
	return either(exceeds(splat(' '+1), apply("VEOR", splat(2), v)), same(v, splat('\\')))
}

// skipPlainText passes the whole blocks from p on that have no stringStops, and jumps to "in_range" or to "exit".
func skipPlainText(p, lastBlock gpr) {
	defer pin(stopConstants...)()
	mark("plain")
	increase(p, imm(blockSize))
	jumpIf(p, "GT", lastBlock, "exit")
	stops := block(loadVectors(p, 4)).each(func(v vector) vector { return stringStops(v, above) })
	jumpIfZero(nibbleMask(either(either(stops[0], stops[1]), either(stops[2], stops[3]))), "plain")
	jump("in_range")
}

// skipString emits SkipString. Each step starts at a character boundary, so it needs no carries.
func skipString() {
	const longestEscape = 6
	pin(stopConstants...)
	p, end := bounds("data")
	lastBlock := sub(end, imm(blockSize))
	jump("block")

	mark("plain")
	increase(p, imm(blockSize))
	mark("block")
	jumpIf(p, "GT", lastBlock, "exit")
	b := load(p)
	stops := b.each(func(v vector) vector { return stringStops(v, above) }).mask()
	jumpIfZero(stops, "plain")
	first := lowest(stops)
	jumpIf(value("MOVBU", indexed(p, first)), "EQ", imm('\\'), "escapes")
	mark("stop")
	increase(p, first)
	mark("exit")
	storeProgress(p, "data", "read")
	leave()

	mark("escapes")
	backslashes, g, errors := b.equal('\\'), b.grid(), constant(0)
	starts := escapeStarts(backslashes)
	escaped := shiftUp(starts, imm(1))
	checkDigits(g, digitsDue(checkLetters(b, g, escaped, errors)), errors)
	stops = without(stops, or(backslashes, escaped))
	jumpIfShared(errors, throughLowest(stops), "exit")
	set(first, "MOVD", lowest(stops))
	jumpIfNonzero(stops, "stop")
	// Go on at the first escape that the block may have cut, or else at its end.
	const firstCut = blockSize - longestEscape + 1
	increase(p, imm(firstCut))
	increase(p, lowest(or(shiftDown(starts, imm(firstCut)), imm(1<<(blockSize-firstCut)))))
	jump("block")
}
