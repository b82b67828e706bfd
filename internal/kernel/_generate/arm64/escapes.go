package main

// escapeStarts returns the backslashes that begin an escape: the first, third... of each run.
func escapeStarts(backslashes gpr) gpr {
	odd := constant(^0x5555555555555555)
	return and(xor(sub(or(odd, backslashes.up(1)), backslashes), odd), backslashes)
}

// checkLetters adds the escaped bytes that may not follow a backslash to errors, and returns each escaped u.
func checkLetters(b block, g grid, escaped, errors gpr) gpr {
	include(errors, without(escaped, g.oneOf("escape_letters", `"\/bfnrtu`)))
	return and(escaped, b.equal('u'))
}

// digitsDue marks the four bytes after each u.
func digitsDue(u gpr) gpr {
	two := or(shiftUp(u, imm(1)), u.up(2))
	return or(two, two.up(2))
}

func checkDigits(g grid, due, errors gpr) {
	jumpIfZero(due, "digits_done")
	include(errors, without(due, g.oneOf("hex_digits", "0123456789abcdefABCDEF")))
	mark("digits_done")
}

// escapeCarries hold what an escape that was cut by a block's end asks of the next block.
type escapeCarries struct {
	pending gpr // Bit 0 is set if its first byte is escaped. The others mark the bytes that must be hexadecimal digits.
}

// check returns the bytes that follow an escape's backslash, and adds bad escapes to errors.
func (c escapeCarries) check(b block, backslashes, errors gpr) gpr {
	first, g := and(c.pending, imm(1)), b.grid()
	starts := escapeStarts(without(backslashes, first))
	escaped := or(first, starts.up(1))
	u := checkLetters(b, g, escaped, errors)
	due := or(digitsDue(u), c.pending.down(1))
	overhang := shiftDown(digitsDue(shiftDown(u, imm(blockSize-4))), imm(4))
	set(c.pending, "EXTR", imm(63), starts, overhang)
	checkDigits(g, due, errors)
	return escaped
}
