package main

// skipPlain emits SkipPlain. It takes every byte below '!' for a blank, which can only add stops.
func skipPlain() {
	pin('"', '\\', ',', 0x20, '}', '!', '\n', '/')
	p, end := bounds("data")
	lastBlock, s, comma := sub(end, imm(blockSize)), skimmer{open: constant(0), escaped: constant(0)}, carry{constant(0)}
	jump("check")

	mark("block")
	b := load(p)
	inside := s.strings(b)
	afterComma := comma.next(b.equal(','), b.each(func(v vector) vector { return above(splat('!'), v) }).mask())
	slashes := b.each(func(v vector) vector { return either(same(v, splat('/')), same(v, splat('\\'))) }).mask()
	stops := without(or(and(b.folded().equal('}'), afterComma), slashes), inside)
	include(stops, and(b.equal('\n'), inside))
	jumpIfNonzero(stops, "stop")
	increase(p, imm(blockSize))
	mark("check")
	jumpIf(p, "LE", lastBlock, "block")
	store(or(and(s.open, imm(2)), s.escaped), "within")
	storeProgress(p, "data", "read")
	leave()

	mark("stop")
	index := lowest(stops)
	store(shiftUp(and(shiftDown(inside, index), imm(1)), imm(1)), "within")
	storeProgress(add(p, index), "data", "read")
	leave()
}
