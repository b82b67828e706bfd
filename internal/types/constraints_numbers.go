package types

import (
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

func (b bound) accepts(order int) bool { return b.least <= order && order <= b.most }

// test returns the test of a value of the numeric type t against the limit.
func (b bound) test(t reflect.Type, literal string) (func(layout.Pointer) bool, error) {
	if !number.Valid(literal) {
		return nil, errors.New("it needs a JSON number")
	}
	limit := number.NewDecimal([]byte(literal))
	switch t.Kind() {
	case reflect.Float32:
		return floatTest[float32](b, literal, 32), nil
	case reflect.Float64:
		return floatTest[float64](b, literal, 64), nil
	case reflect.String:
		return func(p layout.Pointer) bool {
			s := *layout.At[string](p)
			return number.Valid(s) && b.accepts(number.NewDecimal(layout.Bytes(s)).Compare(limit))
		}, nil
	}
	integers := integerType{t.Size(), reflect.Zero(t).CanInt()}
	nearest, order := integers.nearest(limit)
	below, at, above := b.accepts(-1), b.accepts(order), b.accepts(1)
	return func(p layout.Pointer) bool {
		rank := integers.rank(p)
		return below && rank < nearest || above && rank > nearest || at && rank == nearest
	}, nil
}

// floatTest accepts no NaN, which the option "string" lets in.
func floatTest[T float32 | float64](b bound, literal string, bits int) func(layout.Pointer) bool {
	limit, _ := strconv.ParseFloat(literal, bits) // Out of range, it is infinite, which orders as it should.
	below, at, above := b.accepts(-1), b.accepts(0), b.accepts(1)
	return func(p layout.Pointer) bool {
		v := float64(*layout.At[T](p))
		return below && v < limit || above && v > limit || at && v == limit
	}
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
