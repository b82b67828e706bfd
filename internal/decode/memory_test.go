package decode

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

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
