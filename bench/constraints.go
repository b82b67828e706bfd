package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/go-playground/validator/v10"

	brisk "github.com/briskjson/json"
)

func init() {
	register("constraints", "A request with Required and Constraints; the peers decode it and then run go-playground/validator",
		single(func() workload { return checkingBooking(2) }),
		single(func() workload { return checkingBooking(40) }))
}

// A booking has each rule twice: for go-playground/validator, and for Config.Constraints.
type booking struct {
	Email  string `json:"email,required" validate:"required,min=3,max=254" minLength:"3" maxLength:"254"`
	Cabin  string `json:"cabin" validate:"oneof=economy business first" enum:"economy,business,first"`
	Guests []struct {
		Name string  `json:"name,required" validate:"required,min=1,max=80" minLength:"1" maxLength:"80"`
		Age  int     `json:"age" validate:"min=0,max=130" minimum:"0" maximum:"130"`
		Bags float64 `json:"bags_kg" validate:"min=0,max=64" minimum:"0" maximum:"64"`
		Note string  `json:"note"`
	} `json:"guests" validate:"min=1,max=50,dive" minItems:"1" maxItems:"50"`
}

// thenValidating checks what a library has decoded with go-playground/validator.
func thenValidating(lib library) library {
	rules := validator.New()
	return library{name: lib.name, unmarshal: func(data []byte, v any) error {
		if err := lib.unmarshal(data, v); err != nil {
			return err
		}
		return rules.Struct(v)
	}}
}

func bookingText(guests, firstAge int) []byte {
	list := make([]string, guests)
	for i := range list {
		list[i] = fmt.Sprintf(`{"name":"Guest number %d","age":%d,"bags_kg":%d.5,"note":"window seat, please"}`, i, firstAge+i, i%30)
	}
	return []byte(`{"email":"buyer@example.com","cabin":"business","guests":[` + strings.Join(list, ",") + `]}`)
}

// checkingBooking also holds each library to refusing a booking whose last guest is too old.
func checkingBooking(guests int) workload {
	libs := againstPeers(brisk.Config{Required: true, Constraints: true, Errors: brisk.ErrorsAll}, thenValidating)
	w := decodingBy(libs, standard, document{fmt.Sprint(guests, "-guests"), bookingText(guests, 20)}, reflect.TypeFor[booking]())
	for i, lib := range libs {
		accepts := w.contenders[i].verify
		w.contenders[i].verify = func() error {
			if lib.unmarshal(bookingText(guests, 132-guests), new(booking)) == nil {
				return errWrong
			}
			return accepts()
		}
	}
	return w
}
