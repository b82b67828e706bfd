package main

// A pass is a routine that checks consecutive blocks, and reports the last punctuation of a block without errors.
type pass struct {
	checksOrder bool // Grammar, Tokens and Names
	listsTokens bool // Tokens and Lex
	listsNames  bool // Names
}

func (kind pass) emit() {
	p, end := bounds("data")
	lastBlock, checkpoint := sub(end, imm(blockSize+lookahead)), clone(p)
	classes, finder, scalars := newClassifier(), newStringFinder(), newScalarChecker()
	var punctuator punctuator
	if kind.checksOrder {
		punctuator = ordered{newStack(), newOrderChecker()}
	} else {
		punctuator = unordered{history{constant(0)}}
	}
	var spans *spanWriter
	if kind.listsTokens || kind.listsNames {
		spans = newSpanWriter()
	}

	mark("block")
	jumpIf(p, "GT", lastBlock, "exit")
	mark("in_range")
	b, errors := classes.classify(load(p)), constant(0)
	quotes, controls := finder.quotes(b, errors), b.all(controlClass)
	jumpIfZero(value("ORN", finder.open, quotes), "in_string")
	outOfLine("in_string", func() { // Such a block changes no carry but those of escapes.
		jumpIfNonzero(or(errors, controls), "exit")
		jumpIfZero(or(b.all(backslashClass), finder.escapes.pending), "plain_text")
		increase(p, imm(blockSize))
		jump("block")
		mark("plain_text")
		skipPlainText(p, lastBlock)
	})

	inside := insideStrings(quotes, finder.open)
	include(errors, and(controls, inside))
	t := tokens{text: or(inside, quotes), opening: and(inside, quotes)}
	var closingQuotes local
	if kind.listsTokens {
		closingQuotes = newLocal("closingQuotes", without(quotes, inside))
	} else if kind.listsNames {
		t.noteNames = spans.noteNames
	}
	t.punctuation = without(b.plane(punctuationRow), t.text)
	single, scalarBytes, scalarStarts := punctuator.check(b, t, errors)
	if kind.listsTokens {
		spans.note(t, closingQuotes.get(), single(), scalarBytes, scalarStarts)
	} else if kind.listsNames {
		spans.addBraces(b, t)
	}
	scalars.check(b, p, scalarBytes, scalarStarts, errors)

	punctuation := punctuator.exitOnErrors(errors, t.punctuation)
	if spans != nil {
		spans.write(p)
	}
	increase(p, imm(blockSize))
	compare(punctuation, imm(0))
	set(checkpoint, "CSEL", word("EQ"), checkpoint, sub(p, value("CLZ", punctuation)))
	punctuator.commit()
	if spans != nil {
		spans.exitIfFull()
	}
	skipIndentation(p, lastBlock)

	mark("exit")
	read := sub(checkpoint, param("data_base"))
	store(read, "read")
	punctuator.finish()
	if spans != nil {
		spans.finish(read)
	}
	leave()
}

// A punctuator is the part of a pass that deals with brackets, commas and colons.
type punctuator interface {
	// check returns a way to get those of them that count as tokens, the bytes that are left for numbers
	// and literals, and where those must start.
	check(b classified, t tokens, errors gpr) (listed func() gpr, scalars, scalarStarts gpr)
	// exitOnErrors jumps to "exit", or else returns the punctuation up to the value's end.
	exitOnErrors(errors, punctuation gpr) gpr
	// commit moves on from a block that has passed.
	commit()
	finish()
}

// ordered checks the whole grammar.
type ordered struct {
	containers stack
	order      orderChecker
}

func (o ordered) check(b classified, t tokens, errors gpr) (listed func() gpr, scalars, scalarStarts gpr) {
	t.openers, t.closers = b.among(t.punctuation, openerClass), b.among(t.punctuation, closerClass)
	inObject := o.containers.walk(b, t, errors)
	scalars, scalarStarts = o.order.check(b.afresh(), t, inObject, errors)
	return func() gpr { return or(t.openers, t.closers) }, scalars, scalarStarts
}

func (o ordered) exitOnErrors(errors, punctuation gpr) gpr {
	live := o.containers.live.get()
	jumpIfShared(errors, live, "exit")
	return and(punctuation, live)
}

func (o ordered) commit() {
	o.containers.safe.put("MOVD", o.containers.kinds)
	jumpIf(o.containers.kinds, "EQ", imm(1), "exit")
}

func (o ordered) finish() { store(o.containers.safe.get(), "kindsAfter") }

// unordered lets any token follow any other, except that numbers and literals may not touch.
type unordered struct{ scalar history }

func (u unordered) check(b classified, t tokens, _ gpr) (listed func() gpr, scalars, scalarStarts gpr) {
	scalars = not(or(or(b.all(blankClass), t.text), t.punctuation))
	return t.punctuation.get, scalars, without(scalars, u.scalar.after(scalars))
}

func (unordered) exitOnErrors(errors, punctuation gpr) gpr {
	jumpIfNonzero(errors, "exit")
	return punctuation
}

func (unordered) commit() {}
func (unordered) finish() {}

// skipIndentation jumps to "block", first passing a long run of spaces that began before p.
func skipIndentation(p, lastBlock gpr) {
	jumpIf(p, "GT", lastBlock, "exit")
	before, spaces := sub(p, imm(1)), constant(0x2020202020202020)
	for i := range 2 {
		first, second := newGPR(), newGPR()
		set(spelling{"(R%d, R%d)", []*register{first.register, second.register}}, "LDP", at(before, 16*i))
		if i == 0 {
			compare(first, spaces)
		} else {
			do("CCMP", word("EQ"), first, spaces, imm(0)) // It compares only if all were equal so far.
		}
		do("CCMP", word("EQ"), second, spaces, imm(0))
	}
	branch("in_range", "BNE")

	mark("spaces")
	others := not(load(p).equal(' '))
	jumpIfNonzero(others, "spaces_end")
	increase(p, imm(blockSize))
	jumpIf(p, "LE", lastBlock, "spaces")
	jump("exit")
	mark("spaces_end")
	increase(p, lowest(others))
	jump("block")
}
