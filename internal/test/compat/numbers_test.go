package compat

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

func TestNumbers(t *testing.T) {
	check(t,
		dec[int64]("int64_limits", `9223372036854775807`, `-9223372036854775808`, `9007199254740993`),
		dec[int64]("int64_overflow", `9223372036854775808`, `-9223372036854775809`),
		dec[uint64]("uint64_overflow", `18446744073709551615`, `18446744073709551616`, `25000000000000000000`),
		dec[uint32]("uint32_overflow", `4294967295`, `4294967296`, `5000000000`, `9999999999`),
		dec[int8]("int8_range", `-128`, `128`, `-129`),
		dec[uint]("negative_into_unsigned", `-1`, `-0`),
		dec[int]("fraction_into_int", `1.0`, `1e2`),
		dec[float64]("negative_zero", `-0`, `-0.0`, `-0e3`),
		dec[float64]("float64_rounding", `0.1`, `9007199254740993`, `9007199254740993.0000000001`, `8.5e-323`, `1.7976931348623157e308`, `123456789.123456789e-5`),
		dec[float64]("float64_range", `1e-400`, `1e309`),
		dec[float64]("long_mantissa", `0.`+rep("0", 400)+`25e401`, `1`+rep("0", 900)+`e-900`),
		dec[float32]("float32_rounds_once", `16777217.0000000001`),
		dec[float32]("float32_range", `3.4028235e38`, `3.5e38`),
		dec[any]("huge_integer_into_any", `123456789012345678901234567890`, `1e999`),
		dec[json.Number]("number_keeps_text", `1.50E+02`, `"12"`, `1e999`),
		dec[json.Number]("number_from_bad_string", `"twelve"`),
		enc("float64_format", 1e20, 1e21, 1e-6, 1e-7, 1.5e-10, 5e-324, math.MaxFloat64, 100.0),
		enc("encode_negative_zero", math.Copysign(0, -1)),
		enc("float32_format", float32(0.1), float32(1e21), float32(1e-7), float32(16777216)),
		enc("nan_and_infinity", math.NaN(), []float32{float32(math.Inf(1))}),
		enc("integer_limits", int64(math.MinInt64), uint64(math.MaxUint64), int8(-128), uintptr(7)),
		enc("number_checked", json.Number(""), json.Number("1e5"), json.Number("0x1f")),
	)
}

// edgeNumbers lie beside each limit of a Go type and each change in the count of digits.
func edgeNumbers() []string {
	numbers := []string{"0", "0.0", "0e0", "0e999999999999999999999", "1e-999999999999999999999", "1e999999999999999999999", "1E+2", "1e-0", "1e007",
		"3.4028235677973366e38", "3.4028235677973362e38", "7.006492321624085e-46", "7.006492321624086e-46", "1.00000017881393432617187499",
		"1.7976931348623158e308", "1.7976931348623159e308", "2.4703282292062327e-324", "2.4703282292062328e-324", "2.2250738585072011e-308", "1e22", "1e23"}
	var edges []*big.Int
	for _, bits := range []uint{7, 8, 15, 16, 24, 31, 32, 53, 63, 64, 65} {
		edges = append(edges, new(big.Int).Lsh(big.NewInt(1), bits))
	}
	for digits := range int64(24) {
		edges = append(edges, new(big.Int).Exp(big.NewInt(10), big.NewInt(digits), nil))
		numbers = append(numbers, "0."+rep("1234567890", 3)[:digits+1], rep("9876543210", 3)[:digits+1]+".5")
	}
	for _, edge := range edges {
		for delta := range int64(3) {
			numbers = append(numbers, new(big.Int).Add(edge, big.NewInt(delta-1)).String())
		}
	}
	for _, n := range numbers {
		numbers = append(numbers, "-"+n)
	}
	return numbers
}

func TestNumbersAtEveryEdgeOfEveryType(t *testing.T) {
	var all cases
	for _, v := range []any{new(int), new(int8), new(int16), new(int32), new(int64), new(uint), new(uint8), new(uint16), new(uint32),
		new(uint64), new(uintptr), new(float32), new(float64), new(json.Number), new(any)} {
		typ := reflect.TypeOf(v).Elem()
		holder := structOf(field("V", typ, ""), field("L", reflect.SliceOf(typ), ""), field("Q", typ, ",string"))
		all = append(all, custom(typ.String(), func(j *impl, r *record) {
			for _, n := range thinned(edgeNumbers()) {
				for _, p := range []position{{typ, "", ""}, {holder, `{"V":`, "}" + padding}, {holder, `{"L":[1,`, ",2]}" + padding},
					{holder, `{"Q":"`, `"}`}, {reflect.MapOf(typ, intType), `{"`, `":1}`}} {
					target := reflect.New(p.typ).Interface()
					r.unmarshal(j, p.typ.String(), p.before+n+p.after, target)
					r.marshal(j, "back from "+n, target)
				}
			}
		})...)
	}
	check(t, all)
}

func TestNumbersOfEveryExponent(t *testing.T) {
	check(t, custom("both_widths", func(j *impl, r *record) {
		for exponent := -330; exponent <= 310; exponent++ {
			f, _ := strconv.ParseFloat(fmt.Sprint("1e", exponent), 64)
			narrow := float32(f)
			for _, v := range []any{[]float64{f, math.Nextafter(f, 0), -math.Nextafter(f, math.MaxFloat64)}, []float32{narrow, math.Nextafter32(narrow, 0)}} {
				r.marshal(j, fmt.Sprint(v), v)
				text, _ := json.Marshal(v)
				r.unmarshal(j, "", string(text), reflect.New(reflect.TypeOf(v)).Interface())
			}
		}
	}))
}

func TestNumbersOfEveryShortSpelling(t *testing.T) {
	check(t, custom("up_to_four_bytes", func(j *impl, r *record) {
		for _, n := range thinned(words(strings.Split("01-+.e", ""), 4)) {
			for _, v := range []any{new([]int), new([]uint), new([]float64), new([]json.Number), new(any), new([0]int)} {
				r.unmarshal(j, fmt.Sprintf("%T", v), "["+n+"]"+padding[:40], v)
			}
			r.unmarshal(j, "float64", n, new(float64))
			r.unmarshal(j, "Number", `"`+n+`"`, new(json.Number))
			r.marshal(j, "Number "+n, json.Number(n))
		}
	}))
}
