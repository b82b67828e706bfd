package main

// NEON has no instruction that makes a mask, and building one from comparisons takes nine. So a pass looks up
// eight bits for each byte and transposes them into eight masks at once, the planes. Three planes are the rows
// of this table and five its columns; a class is the AND of its row and its column.
//
//	             0       1          2        3      4
//	spacing      quote   backslash  control  blank
//	punctuation  opener  closer     comma    colon  brace
//	scalar       digit   zero       minus    point  literal
type class struct {
	row, column int
	members     string
}

const spacingRow, punctuationRow, scalarRow = 5, 6, 7

var (
	quoteClass     = class{spacingRow, 0, `"`}
	backslashClass = class{spacingRow, 1, `\`}
	controlClass   = class{spacingRow, 2, controlBytes()}
	blankClass     = class{spacingRow, 3, " \t\n\r"}
	openerClass    = class{punctuationRow, 0, "[{"}
	closerClass    = class{punctuationRow, 1, "]}"}
	commaClass     = class{punctuationRow, 2, ","}
	colonClass     = class{punctuationRow, 3, ":"}
	braceClass     = class{punctuationRow, 4, "{}"}
	digitClass     = class{scalarRow, 0, "0123456789"}
	zeroClass      = class{scalarRow, 1, "0"}
	minusClass     = class{scalarRow, 2, "-"}
	pointClass     = class{scalarRow, 3, "."}
	literalClass   = class{scalarRow, 4, "tfn"}
)

func controlBytes() (all string) {
	for c := range rune(' ') {
		all += string(c)
	}
	return all
}

// A classifier holds the bits of each byte. One lookup reaches 64 entries; no class has a byte from there to upperStart.
type classifier struct{ lower, upper vectors }

const upperStart = 0x50

// The masks of the bits that stay in place in each round of the transposition.
const evenBits, evenPairs, evenNibbles = 0x55, 0x33, 0x0F

func newClassifier() classifier {
	bits := make([]byte, 0x80)
	for _, c := range []class{
		quoteClass, backslashClass, controlClass, blankClass,
		openerClass, closerClass, commaClass, colonClass, braceClass,
		digitClass, zeroClass, minusClass, pointClass, literalClass,
	} {
		for _, member := range c.members {
			bits[member] |= 1<<c.row | 1<<c.column
		}
	}
	pin(upperStart, evenBits, evenPairs, evenNibbles)
	p := table("classes", bits)
	return classifier{loadVectors(p, 4), loadVectors(add(p, imm(upperStart)), 3)}
}

// A classified block has its planes in vectors, two in each, and moves them to general registers on first use.
type classified struct {
	block
	pairs [4]vector
	moved map[int]gpr
}

func (c classifier) classify(b block) classified {
	bits := b.each(func(v vector) vector {
		found := lookUp(v, c.lower...)
		update(found, "VTBX", apply("VSUB", splat(upperStart), v), c.upper)
		return found
	})
	even01, odd01 := exchange(bits[0], bits[1], 1, evenBits)
	even23, odd23 := exchange(bits[2], bits[3], 1, evenBits)
	// Each lane of these has four bits of one plane and four of another.
	planes04, planes26 := exchange(even01, even23, 2, evenPairs)
	planes15, planes37 := exchange(odd01, odd23, 2, evenPairs)
	join := func(a, b vector) (low, high vector) {
		return exchange(apply("VUZP1", b, a), apply("VUZP2", b, a), 4, evenNibbles)
	}
	out := classified{block: b, moved: map[int]gpr{}}
	out.pairs[0], out.pairs[2] = join(planes04, planes15)
	out.pairs[1], out.pairs[3] = join(planes26, planes37)
	return out
}

// exchange cuts each byte into groups of size bits. It returns the even groups of a and b in turns, and the odd ones.
func exchange(a, b vector, size imm, evenGroups byte) (even, odd vector) {
	even, odd = apply("VSHL", size, b), apply("VUSHR", size, a)
	update(even, "VBIT", splat(evenGroups), a)
	update(odd, "VBIF", splat(evenGroups), b)
	return even, odd
}

func (b classified) plane(i int) gpr {
	if _, ok := b.moved[i]; !ok {
		b.moved[i] = b.pairs[i/2].half(i % 2)
	}
	return b.moved[i]
}

// afresh forgets the planes that have been moved, so that they need not be kept in registers until now.
func (b classified) afresh() classified { return classified{b.block, b.pairs, map[int]gpr{}} }

func (b classified) all(c class) gpr { return b.among(b.plane(c.row), c) }

// among returns the bytes of m that are of a class. All bytes of m must be in its row.
func (b classified) among(m gpr, c class) gpr { return and(m, b.plane(c.column)) }
