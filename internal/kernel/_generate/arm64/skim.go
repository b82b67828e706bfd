package main

// A skimmer holds the state of Skim or SkimMembers.
type skimmer struct {
	p, lastBlock, depth gpr
	commas              gpr // It is zero in SkimMembers, which counts none.
	open                gpr // It is all ones if the previous block ended inside a string.
	escaped             gpr // It is 1 if the block's first byte is escaped.
}

// skim emits Skim.
func skim() { skimmer{commas: param("commas")}.emit() }

func (s skimmer) countsCommas() bool { return s.commas.register != nil }

// emit passes most blocks by counting their brackets. Only one that may come up to depth 1 is walked.
// Four masks cost less by comparisons than by a classifier.
func (s skimmer) emit() {
	pin('"', '\\', 0x20, '{', '}', ',')
	p, end := bounds("data")
	lastBlock, within := sub(end, imm(blockSize)), param("within")
	s = skimmer{p, lastBlock, param("depth"), s.commas, value("SBFX", imm(1), within, imm(1)), and(within, imm(1))}
	jump("check")

	mark("block")
	b := load(p)
	inside, folded := s.strings(b), b.folded()
	openers, closers := without(folded.equal('{'), inside), without(folded.equal('}'), inside)
	// A closer right behind an opener cannot lead below the depth before the two.
	reach := bitCount(without(closers, add(not(closers), openers)))
	jumpIf(s.depth, "LE", add(reach, imm(1)), "walk")
	increase(s.depth, sub(bitCount(openers), bitCount(closers)))
	mark("next")
	increase(p, imm(blockSize))
	mark("check")
	jumpIf(p, "LE", lastBlock, "block")
	s.finish(or(and(s.open, imm(2)), s.escaped))

	mark("walk")
	s.walk(openers, closers, without(b.equal(','), inside))
}

// tidy emits Tidy, which needs only a skimmer's strings.
func tidy() {
	pin('"', '\\', ' '+1, 2, '>', '&', 0xE2, 0xA8, 0xA9)
	p, end := bounds("data")
	lastBlock, s := sub(end, imm(blockSize)), skimmer{open: constant(0), escaped: constant(0)}
	pending := constant(0) // marks the third bytes of characters that start with 0xE2 in the previous block
	jump("check")

	mark("block")
	b := load(p)
	blanks := b.each(func(v vector) vector { return above(splat(' '+1), v) }).mask()
	suspects := b.each(func(v vector) vector {
		return either(same(either(v, splat(2)), splat('>')), either(same(v, splat('&')), same(v, splat(0xE2))))
	}).mask()
	stops := or(without(blanks, s.strings(b)), suspects)
	jumpIfZero(or(stops, pending), "next")
	leads := b.equal(0xE2)
	ends := b.each(func(v vector) vector { return either(same(v, splat(0xA8)), same(v, splat(0xA9))) }).mask()
	jumpIfNonzero(or(without(stops, leads), and(ends, or(pending, leads.up(2)))), "exit")
	set(pending, "LSR", imm(62), leads)
	mark("next")
	increase(p, imm(blockSize))
	mark("check")
	jumpIf(p, "LE", lastBlock, "block")
	mark("exit")
	storeProgress(p, "data", "read")
	leave()
}

// strings returns the bytes of b that are in strings. Unlike a stringFinder it checks nothing.
func (s skimmer) strings(b block) gpr {
	quotes, backslashes := b.equal('"'), b.equal('\\')
	jumpIfZero(or(backslashes, s.escaped), "escapes_done")
	starts := escapeStarts(without(backslashes, s.escaped))
	set(quotes, "BIC", or(s.escaped, starts.up(1)), quotes)
	set(s.escaped, "LSR", imm(63), starts)
	mark("escapes_done")
	return insideStrings(quotes, s.open)
}

// walk follows the brackets of a block one by one, to learn which of its commas are at depth 1.
// It jumps to "next" unless it finds what Skim looks for.
func (s skimmer) walk(openers, closers, commas gpr) {
	compare(s.depth, imm(1))
	top, left, stop := value("CSETM", word("EQ")), or(openers, closers), constant(0)
	jumpIfZero(left, "commas")

	mark("bracket")
	bit := takeLowest(left)
	do("TST", bit, closers)
	outside := choose("NE", sub(s.depth, imm(1)), s.depth)
	set(s.depth, "CINC", word("EQ"), outside)
	jumpIfZero(outside, "closed")
	// A bracket changes top from its byte on if the depth outside it is 1.
	compare(outside, imm(1))
	set(top, "EOR", choose("EQ", value("NEG", bit), zeroRegister), top)
	jumpIfNonzero(left, "bracket")
	outOfLine("closed", func() {
		set(stop, "MOVD", bit)
		set(top, "AND", sub(bit, imm(1)), top)
		jump("commas")
	})

	mark("commas")
	commas = and(commas, top)
	if s.countsCommas() {
		found := bitCount(commas)
		jumpIf(s.commas, "LE", found, "select")
		decrease(s.commas, found)
	} else {
		s.dropOtherNames(commas)
	}
	jumpIfZero(stop, "next")
	jump("found")

	mark("select")
	set(stop, "MOVD", takeLowest(commas))
	if s.countsCommas() {
		decrease(s.commas, imm(1))
		jumpIfNonzero(s.commas, "select")
		set(s.commas, "MOVD", imm(1))
	}

	mark("found")
	increase(s.p, lowest(stop))
	set(s.depth, "MOVD", imm(1))
	s.finish(zeroRegister)
}

func (s skimmer) finish(within operand) {
	store(within, "withinAfter")
	store(s.depth, "depthAfter")
	if s.countsCommas() {
		store(s.commas, "commasAfter")
	}
	storeProgress(s.p, "data", "read")
	leave()
}
