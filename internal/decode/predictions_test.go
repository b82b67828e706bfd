package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
)

type predicted struct {
	ID                           int
	Name                         string
	AFieldWithARatherLongishName int
	Inner                        *predicted
}

// predictedNames are spellings of fields, and unknown names that are like them or like each other.
var predictedNames = []string{
	`ID`, `id`, `\u0049D`, `AFieldWithARatherLongishName`, `afieldwitharatherlongishname`,
	`x`, `X`, `\u0078`, `IDs`, ``, `é`, "\xff", `a\"`, `AFieldWithARatherLongishNam`, strings.Repeat("n", longestStranger), strings.Repeat("n", 90),
}

// messageWith returns an object with the names. It mostly keeps their order, as the messages of a service do.
func messageWith(names []string, random *rand.Rand) []byte {
	var members []string
	for _, name := range names {
		if random.IntN(30) == 0 {
			name = predictedNames[random.IntN(len(predictedNames))]
		}
		if random.IntN(30) > 0 {
			members = append(members, fmt.Sprintf(`"%s"%s:%d`, name, strings.Repeat(" ", random.IntN(20)/19), random.IntN(100)))
		}
	}
	all := strings.Join(append(members, `"Name":"n"`), ",")
	return fmt.Appendf(nil, `{"Inner":{%s},%s}`, all, all)
}

func TestLearnedNamesChangeNoResult(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		var plain, strict Settings
		strict.Set(options.RejectDuplicateNames, true)
		var goroutines sync.WaitGroup
		for range 2 { // Each teaches the plans an order of its own.
			names, own := slices.Clone(predictedNames), rand.New(rand.NewPCG(random.Uint64(), 2))
			own.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
			names = names[:1+own.IntN(len(names))]
			goroutines.Go(func() {
				for range 1000 {
					data := messageWith(names, own)
					var got, want, gotStrictly predicted
					if err := errors.Join(plain.Unmarshal(data, &got), json.Unmarshal(data, &want)); err != nil || !reflect.DeepEqual(got, want) {
						t.Errorf("%s gives %+v, %v; want %+v", data, got, err, want)
						return
					}
					if err := strict.Unmarshal(data, &gotStrictly); errors.Is(err, fault.ErrDuplicateName) != (strict.Check(data) != nil) {
						t.Errorf("%s with the strict rule: %v", data, err)
						return
					}
				}
			})
		}
		goroutines.Wait()
	}
}

// expectedNames returns the names that s predicts for the first members of a predicted.
func expectedNames(s *Settings, count int) (names []string) {
	target, _ := s.targetOf(new(predicted))
	for f := target.plan.object.first.Load(); len(names) < count; f = f.next.Load() {
		names = append(names, f.Name)
	}
	return names
}

// decodeAll decodes many objects in one call, so that one decoder counts their misses.
func decodeAll(t *testing.T, s *Settings, object func(i int) string) {
	t.Helper()
	objects := make([]string, 5000)
	for i := range objects {
		objects[i] = object(i)
	}
	if err := s.Unmarshal([]byte("["+strings.Join(objects, ",")+"]"), new([]predicted)); err != nil {
		t.Fatal(err)
	}
}

func TestAStructLearnsTheOrderOfItsInput(t *testing.T) {
	var s Settings
	decodeAll(t, &s, func(int) string { return `{"kind":1,"Inner":null,"etag":2,"Name":"n"}` })
	if got, want := expectedNames(&s, 3), []string{"kind", "Inner", "etag"}; !slices.Equal(got, want) {
		t.Errorf("it expects %q, want %q", got, want)
	}
}

func TestMembersThatAreSometimesLeftOutTeachNoOrder(t *testing.T) {
	var s Settings
	random := rand.New(rand.NewPCG(1, 1))
	objects := []string{`{"ID":1}`, `{"AFieldWithARatherLongishName":1}`, `{"Inner":null}`}
	decodeAll(t, &s, func(int) string { return objects[random.IntN(len(objects))] })
	if got := expectedNames(&s, 1)[0]; got != "ID" {
		t.Errorf("it expects %q first", got)
	}
}

func TestNamesThatComeOnceAreNotKept(t *testing.T) {
	var s Settings
	decodeAll(t, &s, func(i int) string { return fmt.Sprintf(`{"token%d":1}`, i) })
	target, _ := s.targetOf(new(predicted))
	known := target.plan.object.strangers.Load()
	for i := range known {
		if f := known[i].field.Load(); f != nil {
			t.Errorf("it keeps %q", f.Name)
		}
	}
}
