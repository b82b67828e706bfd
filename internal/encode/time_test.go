package encode

import (
	"reflect"
	"testing"
	"time"
)

type (
	promotedTime struct {
		Other int
		time.Time
	}
	overriddenTime      struct{ time.Time }
	overriddenOnPointer struct{ time.Time }
	wrappedTime         struct{ time.Time }
	genericTime[T any]  struct{ time.Time }
	deeperTime          struct{ overriddenTime }
	ambiguousTime       struct {
		time.Time
		overriddenTime
	}
)

func (overriddenTime) MarshalJSON() ([]byte, error)       { return []byte("1"), nil }
func (*overriddenOnPointer) MarshalJSON() ([]byte, error) { return []byte("2"), nil }
func (w wrappedTime) MarshalJSON() ([]byte, error)        { return w.UTC().MarshalJSON() }
func (genericTime[T]) MarshalJSON() ([]byte, error)       { return []byte("3"), nil }

func TestOnlyAPromotedMethodOfTimeIsBypassed(t *testing.T) {
	for _, instant := range []time.Time{{}, time.Unix(1e9, 5).In(time.FixedZone("", 3600)), time.Unix(1e12, 0)} {
		for _, v := range []any{
			promotedTime{1, instant}, overriddenTime{instant}, overriddenOnPointer{instant}, wrappedTime{instant},
			genericTime[int]{instant}, deeperTime{overriddenTime{instant}}, ambiguousTime{Time: instant},
		} {
			_, promoted := v.(promotedTime)
			if _, got := embeddedTime(reflect.TypeOf(v)); got != promoted {
				t.Errorf("%T: bypassed is %v", v, got)
			}
			pointer := reflect.New(reflect.TypeOf(v))
			pointer.Elem().Set(reflect.ValueOf(v))
			agree(t, v)
			agree(t, pointer.Interface())
		}
	}
}
