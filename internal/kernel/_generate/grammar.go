package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A pass is a routine that checks consecutive blocks. Every step marks an error no later than the byte
// after its token, so all is well up to the last punctuation of a block without errors. That is the
// checkpoint it reports.
type pass struct {
	checksOrder bool // Grammar, Tokens and Names
	listsTokens bool // Tokens and Lex
	listsNames  bool // Names
}

func (kind pass) emit(w width) {
	w.pin(`"`, `\`, " ", " \t\n\r", "{", "}", "\x1f", ",", ":", "tfn", "0123456789", "-", "0", ".")
	p, last := dataBounds(blockSize + lookahead)
	lastBlock := local(last)
	punctuated, lastPunctuation := local(p), local(I32(0)) // These are the last good block that has some, and its mask.
	finder, scalars := newStringFinder(), newScalarChecker()
	var punctuator punctuator = unordered{newCarry()}
	if kind.checksOrder {
		punctuator = ordered{newStack(), newOrderChecker(), AllocLocal(8)}
	}
	var spans *spanWriter
	if kind.listsTokens || kind.listsNames {
		spans = newSpanWriter()
	}

	w.mark("block")
	w.jumpIf(p, JGT, lastBlock, "exit")
	finder.find(w, p)

	w.mark("found")
	quotes, inside, errors := clone(finder.quotes), clone(finder.inside), clone(finder.errors)
	Comment("A block wholly inside a string changes no carry but those of the strings.")
	INCQ(without(inside, quotes))
	w.rarely(JZ, "in_string", func() {
		w.jumpIfNonzero(errors, "exit")
		ADDQ(Imm(blockSize), p)
		or(finder.escapes.escaped, finder.escapes.digits)
		JNZ(w.label("block"))
		passText(w, p, lastBlock)
	})

	b := w.load(p)
	folded := b.folded()
	var closingQuotes Mem
	if kind.listsTokens {
		closingQuotes = local(without(quotes, inside))
	}
	t := tokens{text: or(inside, quotes), opening: and(inside, quotes)}
	t.openers, t.closers = without(folded.equal('{').mask(), t.text), without(folded.equal('}').mask(), t.text)
	nextBlock := preview(w, p, lastBlock, finder)
	if kind.listsNames {
		t.noteNames = spans.noteNames
	}
	punctuation, scalarBytes, scalarStarts := punctuator.check(b, p, t, errors)
	if kind.listsTokens {
		spans.note(t, closingQuotes, punctuator.listed(t, punctuation), scalarBytes, scalarStarts)
	} else if kind.listsNames {
		spans.addBraces(b, t)
	}
	scalars.check(b, p, scalarBytes, scalarStarts, errors)

	punctuator.exitOnErrors(w, errors, punctuation)
	if spans != nil {
		spans.write(w, p)
	}
	w.jumpIfZero(punctuation, "noted")
	MOVQ(p, punctuated)
	MOVQ(punctuation, lastPunctuation)
	w.mark("noted")
	punctuator.commit(w)
	if spans != nil {
		spans.exitIfFull(w)
	}
	MOVQ(nextBlock, p)
	w.jumpIf(p, JLE, lastBlock, "found")

	w.mark("exit")
	read, behind := clone(punctuated), value(LZCNTQ, lastPunctuation)
	ADDQ(Imm(blockSize), read)
	SUBQ(behind, read)
	storeProgress(read, "data", "read")
	punctuator.finish()
	if spans != nil {
		spans.finish(read)
	}
	leave()
}

// A punctuator is the part of a pass that deals with brackets, commas and colons.
type punctuator interface {
	// check returns them, the bytes that are left for numbers and literals, and where those must start.
	check(b block, p Register, t tokens, errors Register) (punctuation, scalars, scalarStarts GPVirtual)
	// listed returns, in a new register, those of them that count as tokens.
	listed(t tokens, punctuation Register) GPVirtual
	// exitOnErrors jumps to "exit", or else drops any punctuation after the value's end.
	exitOnErrors(w width, errors, punctuation Register)
	// commit moves on from a block that has passed.
	commit(w width)
	finish()
}

// ordered checks the whole grammar.
type ordered struct {
	containers stack
	order      orderChecker
	newKinds   Mem
}

func (o ordered) check(b block, p Register, t tokens, errors Register) (punctuation, scalars, scalarStarts GPVirtual) {
	var kinds Register
	kinds, t.inObject = o.containers.walk(b, p, t.openers, t.closers)
	MOVQ(kinds, o.newKinds)
	return o.order.check(b, t, errors)
}

func (ordered) listed(t tokens, _ Register) GPVirtual { return or(t.openers, t.closers) }

func (o ordered) exitOnErrors(w width, errors, punctuation Register) {
	w.jumpIfShared(errors, o.containers.live, "exit")
	ANDQ(o.containers.live, punctuation)
}

func (o ordered) commit(w width) {
	kinds := clone(o.newKinds)
	MOVQ(kinds, o.containers.kinds)
	w.jumpIf(kinds, JEQ, Imm(1), "exit")
}

func (o ordered) finish() { Store(clone(o.containers.kinds), Return("kindsAfter")) }

// unordered lets any token follow any other, except that numbers and literals may not touch.
type unordered struct{ scalar carry }

func (u unordered) check(b block, _ Register, t tokens, _ Register) (punctuation, scalars, scalarStarts GPVirtual) {
	punctuation = or(without(b.equal(',').or(b.equal(':')).mask(), t.text), t.openers, t.closers)
	scalars = or(b.oneOf(" \t\n\r").mask(), t.text, punctuation)
	NOTQ(scalars)
	return punctuation, scalars, without(scalars, u.scalar.after(scalars))
}

func (unordered) listed(_ tokens, punctuation Register) GPVirtual { return clone(punctuation) }

func (unordered) exitOnErrors(w width, errors, _ Register) {
	w.jumpIfNonzero(errors, "exit")
}

func (unordered) commit(width) {}
func (unordered) finish()      {}
