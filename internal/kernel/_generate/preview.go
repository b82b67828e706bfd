package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// preview finds the strings of the block that is due after the one at p, and returns that block's address, which is
// beyond lastBlock if there is none. Nearly all work on a block waits for its strings, and they take about 30 cycles.
// Found one block ahead, they take those while the CPU has other work.
func preview(w width, p Register, lastBlock Mem, finder stringFinder) Mem {
	next := address(at(p, blockSize))
	w.jumpIf(next, JGT, lastBlock, "previewed")
	skipIndentation(w, next, lastBlock)
	inScope("next_", func() { finder.find(w, next) })
	w.mark("previewed")
	return local(next)
}

// skipIndentation moves p over a long run of spaces that began before it. More spaces after a space change no carry,
// and blocks need no alignment. It jumps to "previewed" if that leaves no block.
func skipIndentation(w width, p Register, lastBlock Mem) {
	INCL(avx2.blockAt(at(p, -1)).equal(' ').mask().As32())
	w.rarely(JZ, "spaces", func() {
		spaces := w.load(p).equal(' ').mask()
		INCQ(spaces)
		JNZ(w.label("spaces_end"))
		ADDQ(Imm(blockSize), p)
		w.jumpIf(p, JLE, lastBlock, "spaces")
		JMP(w.label("previewed"))
		w.mark("spaces_end")
		ADDQ(lowest(spaces), p)
		w.jumpIf(p, JGT, lastBlock, "previewed")
	})
}
