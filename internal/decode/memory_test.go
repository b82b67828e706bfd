package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
)

func TestSlicesOfEverySizeHaveLittleToSpare(t *testing.T) {
	for _, n := range []int{100, 9000, 17000, 40000} {
		inner := "[" + strings.Repeat(`"ab",`, n-1) + `"ab"]`
		data := []byte("[" + strings.Repeat(inner+",", 5) + inner + "]")
		fresh, reused := [][]string(nil), [][]string{make([]string, 1)}
		for _, v := range []*[][]string{&fresh, &reused} {
			if err := settings.Unmarshal(data, v); err != nil {
				t.Fatal(err)
			}
			if first := (*v)[0]; len(first) != n || first[n-1] != "ab" || n > 100 && cap(first) > n*3/2 {
				t.Errorf("length %d, capacity %d", len(first), cap(first))
			}
		}
	}
}

// A picky is large, and its method refuses all but 1.
type picky struct{ A [64]int64 }

func (p *picky) UnmarshalJSON(text []byte) error {
	p.A[0] = 1
	if text[0] != '1' {
		return errors.New("not 1")
	}
	return nil
}

func TestSlicesOfElementsWithMethodsAreCounted(t *testing.T) {
	testenv.SkipUnderRace(t)
	const size = 8 * len(picky{}.A)
	for _, n := range []int{300, 700, 1100} {
		data := []byte("[" + strings.Repeat("1"+strings.Repeat(" ", size/4)+",", n-1) + "1]")
		agree[[]picky](t, string(data))
		if got := testenv.AllocatedBytes(func() { _ = settings.Unmarshal(data, new([]picky)) }); got > n*size*5/4 {
			t.Errorf("%d elements take %d bytes", n, got)
		}
	}
	if settings.Has(options.ContinueAfterErrors) {
		return
	}
	refused := []byte("[1,2" + strings.Repeat(",1", 50_000) + "]")
	if got := testenv.AllocatedBytes(func() { _ = settings.Unmarshal(refused, new([]picky)) }); got > 2*mostCountedGrowth*len(refused) {
		t.Errorf("an array that is refused at its start takes %d bytes", got)
	}
}

func TestMapsOfLargeElementsAllocateAboutAsInEncodingJSON(t *testing.T) {
	testenv.SkipUnderRace(t)
	compareMapMemory[struct{ A [500]int64 }](t)
	compareMapMemory[struct{ A [12]int64 }](t)
}

func compareMapMemory[E any](t *testing.T) {
	for _, distinct := range []int{1, 5000} {
		var members []string
		for i := range 5000 {
			members = append(members, fmt.Sprintf(`"%d":{"A":[%d]}`, i%distinct, i))
		}
		text := "{" + strings.Join(members, ",") + "}"
		agree[map[string]E](t, text)
		data := []byte(text)
		ours := testenv.AllocatedBytes(func() { _ = settings.Unmarshal(data, new(map[string]E)) })
		standard := testenv.AllocatedBytes(func() { _ = json.Unmarshal(data, new(map[string]E)) })
		if ours > 2*standard+64<<10 {
			t.Errorf("%d keys of %T: %d bytes, and %d with encoding/json", distinct, *new(E), ours, standard)
		}
	}
}
