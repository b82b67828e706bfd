package fault

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func listOf(offsets ...int64) *List {
	l := new(List)
	for _, offset := range offsets {
		l.Add(offset, fmt.Errorf("e%d", offset))
	}
	return l
}

func TestAddKeepsThePlacesOfNestedCalls(t *testing.T) {
	own := errors.New("own")
	for want, err := range map[string]error{
		"1:own":                  own,
		"5:e5 7:e7":              listOf(5, 7),
		"5:item: e5 7:e7":        fmt.Errorf("item: %w", listOf(5, 7)),
		"5:e5 1:own 8:e8 9:e9":   errors.Join(listOf(5), own, listOf(8, 9)),
		"1:own\nown":             errors.Join(own, own),
		"5:own, because e5 6:e6": fmt.Errorf("%w, because %w", own, listOf(5, 6)),
	} {
		var l List
		l.Add(1, err)
		var got []string
		for _, f := range l.Faults {
			got = append(got, fmt.Sprintf("%d:%v", f.Offset, f.Err))
		}
		if strings.Join(got, " ") != want || errors.Is(&l, own) != strings.Contains(want, "own") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFaultIsNoCauseOfAnother(t *testing.T) {
	inner := listOf(5, 7)
	first, second := inner.Faults[0].Err, inner.Faults[1].Err
	var l List
	l.Add(1, fmt.Errorf("item: %w", inner))
	if err := l.Faults[0].Err; !errors.Is(err, first) || errors.Is(err, second) || !errors.Is(&l, second) {
		t.Errorf("got %v", l.Faults)
	}
}

func TestAddStopsAtMaxListed(t *testing.T) {
	l := listOf(make([]int64, MaxListed-1)...)
	l.Add(0, listOf(5, 6))
	l.Add(7, ErrLimit)
	if len(l.Faults) != MaxListed || l.Faults[MaxListed-1].Offset != 5 {
		t.Errorf("got %d faults, the last at %d", len(l.Faults), l.Faults[len(l.Faults)-1].Offset)
	}
}

func TestPlacedNamesEachLevel(t *testing.T) {
	inner := &Placed{Offset: 2, Source: "codec for bool", Err: ErrLimit}
	outer := &Placed{Offset: 9, Path: ".a", Source: "codec for int", Err: inner}
	const want = "json: codec for int: json: codec for bool: json: limit exceeded, at offset 2, at .a (offset 9)"
	if outer.Error() != want || !errors.Is(outer, ErrLimit) {
		t.Errorf("got %v", outer)
	}
}
