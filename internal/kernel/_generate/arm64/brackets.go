package main

// A stack is the open containers, one bit each (1 for an object) below a sentinel bit.
type stack struct {
	kinds gpr
	safe  local // This is kinds as the last block that passed has left it.
	span  local // kinds-2 is below this unless the stack is empty or too deep.
	live  local // This marks the bytes of the block up to the bracket that empties the stack, and is all ones before that.
}

func newStack() stack {
	kinds := param("kinds")
	span := newLocal("span", sub(shiftUp(param("ceiling"), imm(1)), imm(2)))
	return stack{kinds, newLocal("safe", kinds), span, newLocal("live", constant(-1))}
}

// walk pushes and pops the brackets of a block without branching on their kind. It returns the bytes whose
// innermost container is an object, and adds closers of the wrong kind to errors. It jumps to "exit" if
// the stack gets too deep.
func (s stack) walk(b classified, t tokens, errors gpr) (inObject gpr) {
	inObject = value("SBFX", imm(0), s.kinds, imm(1))
	left := or(t.openers, t.closers)
	jumpIfZero(left, "containers_done")
	braces, span, toObject := b.plane(braceClass.column), s.span.get(), constant(0)

	mark("bracket")
	bit := takeLowest(left)
	do("TST", bit, braces)
	pushed := value("CINC", word("NE"), shiftUp(s.kinds, imm(1)))
	do("TST", bit, t.closers)
	set(s.kinds, "CSEL", word("NE"), shiftDown(s.kinds, imm(1)), pushed)
	set(toObject, "MADD", and(s.kinds, imm(1)), toObject, bit) // toObject += bit * top
	jumpIf(sub(s.kinds, imm(2)), "HS", span, "stack_limit")
	jumpIfNonzero(left, "bracket")
	outOfLine("stack_limit", func() {
		jumpIf(s.kinds, "NE", imm(1), "exit")
		s.live.put("MOVD", throughLowest(bit))
		jump("brackets_done")
	})

	mark("brackets_done")
	// A carry from the block's start, or from a bracket that leads into an object, runs to the next bracket.
	others := not(or(t.openers, t.closers))
	set(inObject, "EOR", others, add(others, or(and(inObject, imm(1)), toObject.up(1))))
	include(errors, and(xor(braces, inObject), t.closers))
	mark("containers_done")
	return inObject
}
