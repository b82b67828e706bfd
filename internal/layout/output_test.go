package layout

import "testing"

func TestStore32BytesWritesIntoSpareCapacity(t *testing.T) {
	const block = "0123456789abcdefghijklmnopqrstuv"
	out := []byte("..................................")
	Store32Bytes(out[:0], 1, (*[32]byte)([]byte(block)))
	if string(out) != "."+block+"." {
		t.Errorf("stored %s", out)
	}
}

func TestOverlapNeedsACommonByte(t *testing.T) {
	const n = 5
	b := make([]byte, n)
	for bounds := range n * n * n * n {
		i, j, k, l := bounds%n, bounds/n%n, bounds/n/n%n, bounds/n/n/n
		if i <= j && k <= l && Overlap(b[i:j], b[k:l]) != (max(i, k) < min(j, l)) {
			t.Errorf("wrong for [%d:%d] and [%d:%d]", i, j, k, l)
		}
	}
}

func TestMapsCanBeReadThroughAViewOfTheSameLayout(t *testing.T) {
	type name string
	for _, n := range []int{0, 1, 8, 9, 2000} { // one group, one table, several
		named, numbered := map[name]int32{}, map[int64]string{}
		for i := range n {
			named[name(rune(i))], numbered[int64(-i)] = int32(i), string(rune(i))
		}
		byName, byNumber := MapAt[string, uint32](Pointer(&named)), MapAt[uint64, string](Pointer(&numbered))
		seen := 0
		for key, v := range byNumber {
			seen++
			if byName[v] != uint32(-key) {
				t.Fatalf("%d entries: key %d leads to %d", n, key, byName[v])
			}
		}
		if seen != n || MapLen(Pointer(&named)) != n {
			t.Errorf("%d entries: saw %d, and MapLen is %d", n, seen, MapLen(Pointer(&named)))
		}
	}
	if MapLen(Pointer(new(map[bool][9]int))) != 0 {
		t.Error("a nil map has entries")
	}
}

func TestAdvanceMovesByElements(t *testing.T) {
	var all [4][3]byte
	if Advance(&all[1], 2) != &all[3] || Advance(&all[1], 0) != &all[1] {
		t.Error("wrong element")
	}
}
