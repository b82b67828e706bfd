package types

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strconv"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
)

// Integers and json.Numbers are compared with the number in a tag exactly. For a float, that number is rounded as
// the input is, so that 0.1 meets maximum:"0.1".

var numberType = reflect.TypeFor[json.Number]()

// A bound is a keyword that limits a number. It accepts the results of a comparison from least to most.
type bound struct {
	words       string
	least, most int
}

var bounds = map[string]bound{
	"minimum": {"at least", 0, 1}, "exclusiveMinimum": {"greater than", 1, 1},
	"maximum": {"at most", -1, 0}, "exclusiveMaximum": {"less than", -1, -1},
}

// unordered is the result of a comparison with NaN, which the option "string" lets in. No bound accepts it.
const unordered = 2

// test returns the test of a value of the numeric type t against the limit.
func (b bound) test(t reflect.Type, limit string) (func(layout.Pointer) bool, error) {
	if !number.Valid(limit) {
		return nil, errors.New("it needs a JSON number")
	}
	compare := comparison(t, limit)
	return func(p layout.Pointer) bool {
		order := compare(p)
		return b.least <= order && order <= b.most
	}, nil
}

// equalTo returns the test of a value of the boolean or numeric type t for a literal, or nil if t cannot hold that.
func equalTo(t reflect.Type, literal string) func(layout.Pointer) bool {
	var err error
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Bool && (literal == "true" || literal == "false"):
		return func(p layout.Pointer) bool { return *layout.At[bool](p) == (literal == "true") }
	case t.Kind() == reflect.Bool:
		return nil
	case zero.CanInt():
		_, err = strconv.ParseInt(literal, 10, t.Bits())
	case zero.CanUint():
		_, err = strconv.ParseUint(literal, 10, t.Bits())
	case zero.CanFloat():
		_, err = strconv.ParseFloat(literal, t.Bits())
	}
	if err != nil {
		return nil
	}
	test, _ := bound{}.test(t, literal)
	return test
}

// comparison returns the function that orders a value of the numeric type t against a JSON number.
func comparison(t reflect.Type, literal string) func(layout.Pointer) int {
	limit := number.NewDecimal([]byte(literal))
	switch t.Kind() {
	case reflect.Float32:
		return floatComparison[float32](literal, 32)
	case reflect.Float64:
		return floatComparison[float64](literal, 64)
	case reflect.String:
		return func(p layout.Pointer) int {
			if s := *layout.At[string](p); number.Valid(s) {
				return number.NewDecimal(layout.Bytes(s)).Compare(limit)
			}
			return unordered
		}
	}
	integers := integerType{t.Size(), reflect.Zero(t).CanInt()}
	nearest, order := integers.nearest(limit)
	return func(p layout.Pointer) int { return cmp.Or(cmp.Compare(integers.rank(p), nearest), order) }
}

func floatComparison[T float32 | float64](literal string, bits int) func(layout.Pointer) int {
	limit, _ := strconv.ParseFloat(literal, bits) // Out of range, it is infinite, which orders as it should.
	return func(p layout.Pointer) int {
		if v := float64(*layout.At[T](p)); !math.IsNaN(v) {
			return cmp.Compare(v, limit)
		}
		return unordered
	}
}

// An integerType gives each integer a rank, which counts from the least value of 64 bits with the same signedness.
type integerType struct {
	size     uintptr
	isSigned bool
}

const signBit = 1 << 63

func (t integerType) rank(p layout.Pointer) (bits uint64) {
	switch t.size {
	case 1:
		bits = uint64(*layout.At[uint8](p))
	case 2:
		bits = uint64(*layout.At[uint16](p))
	case 4:
		bits = uint64(*layout.At[uint32](p))
	default:
		bits = *layout.At[uint64](p)
	}
	if unused := (64 - 8*t.size) & 63; t.isSigned {
		return uint64(int64(bits)<<unused>>unused) ^ signBit
	}
	return bits
}

// nearest returns the first rank whose integer is not below limit, or else the last, and how that compares with limit.
func (t integerType) nearest(limit number.Decimal) (rank uint64, order int) {
	compare := func(rank uint64) int {
		digits := strconv.AppendUint(nil, rank, 10)
		if t.isSigned {
			digits = strconv.AppendInt(nil, int64(rank^signBit), 10)
		}
		return number.NewDecimal(digits).Compare(limit)
	}
	for last := uint64(math.MaxUint64); rank < last; {
		if middle := rank + (last-rank)/2; compare(middle) < 0 {
			rank = middle + 1
		} else {
			last = middle
		}
	}
	return rank, compare(rank)
}
