package main

// skimMembers emits SkimMembers.
func skimMembers() {
	pin(stopConstants...)
	skimmer{}.emit()
}

// dropOtherNames takes commas off the front of a mask while the name behind each is plainly not the one sought.
// It jumps to "select" at the first other comma, and falls through if there is none.
func (s skimmer) dropOtherNames(commas gpr) {
	const reach = len(`,"":`) + 2*vectorSize
	firstOf := func(flagged vector) gpr { return shiftDown(lowest(nibbleMask(flagged)), imm(2)) }
	mark("name")
	jumpIfZero(commas, "names_done")
	p := add(s.p, lowest(commas))
	jumpIf(p, "GT", add(s.lastBlock, imm(blockSize-reach)), "select")
	v := loadVector(at(p, 1))
	blanks := either(either(same(v, splat(' ')), same(v, splat('\n'))), either(same(v, splat('\t')), same(v, splat('\r'))))
	increase(p, add(firstOf(same(blanks, splat(0))), imm(1)))
	jumpIf(value("MOVBU", at(p, 0)), "NE", imm('"'), "select")
	size := firstOf(stringStops(loadVector(at(p, 1)), greater))
	increase(p, size)
	jumpIf(value("MOVHU", at(p, 1)), "NE", constant('"'|':'<<8), "select")
	jumpIfZero(or(xor(size, param("size")), xor(value("MOVBU", at(p, 0)), param("last"))), "select")
	takeLowest(commas)
	jump("name")
	mark("names_done")
}
