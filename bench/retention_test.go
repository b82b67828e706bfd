package main

import (
	"strings"
	"testing"
)

func TestRetentionTellsABorrowedStringFromABoundedOne(t *testing.T) {
	const events = 500
	bounded, borrowed := retained(retainers[1], keptValues[0], events), retained(retainers[4], keptValues[0], events)
	if bounded < 8 || bounded > 128 || borrowed < len(eventText(0)) {
		t.Errorf("a bounded string keeps %d bytes, and a borrowed one %d", bounded, borrowed)
	}
	var out strings.Builder
	if err := writeRetention(&out, 1); err != nil || strings.Count(out.String(), "|\n") != 2+len(keptValues) {
		t.Errorf("got %v and:\n%s", err, &out)
	}
}
