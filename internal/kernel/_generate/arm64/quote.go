package main

import "github.com/briskjson/json/internal/kernel/generate/lookup"

// quote emits Quote. Invalid UTF-8, U+2028 and U+2029 are left to Go.
func quote() {
	pin(' ', '\\')
	c := newCopier()
	// The flags of the 32 bytes from the space on: without escapeHTML, then with it.
	const rowShift = 5
	rows := make([]byte, 2<<rowShift)
	for row, set := range []string{`"`, `"&<>`} {
		for _, member := range []byte(set) {
			rows[row<<rowShift+int(member-' ')] = 0xFF
		}
	}
	members := loadVectors(add(table("quote_stops", rows), param("escapeHTML").up(rowShift)), 2)

	stop := c.run(copyRules{
		stops: func(v vector, exceeds comparison) vector {
			flagged := either(exceeds(splat(' '), v), same(v, splat('\\')))
			update(flagged, "VTBX", apply("VSUB", splat(' '), v), members)
			return flagged
		},
		declined:  separators,
		constants: []byte{1, 0xE2, 0xA9},
	})
	need(8, c.dst, c.dstEnd)
	escape := value("MOVD", wordAt(table("escapes", lookup.Escapes()), stop))
	do("MOVD", escape, at(c.dst, 0))
	c.passEscape(1, escape.down(56))
	c.resume()

	mark("exit")
	c.finish()
}

// separators flags the last byte of each U+2028 and U+2029: E2 80 A8 and E2 80 A9.
func separators(earlier [4]vector) vector {
	prefix := both(same(earlier[2], splat(0xE2)), same(earlier[1], splat(0x80)))
	return both(prefix, same(either(earlier[0], splat(1)), splat(0xA9)))
}
