//go:build (go1.27 && goexperiment.jsonv2) || go1.28

// Package dispatch runs the calls of json/v2 in the engine, under options.V2 or options.V2AsV1. Each function reports
// whether it has done the call. If it has not, no user's function has run, and the caller hands the call to the standard
// package. Within a call, the engine leaves the values of some types to that package (division.go).
package dispatch

import (
	"sync/atomic"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/v2bridge"
)

// variants keeps one set of plans for each variant of the options that has been used.
type variants[S any] struct {
	known atomic.Pointer[S] // This is the result of usual, once there is one.
	all   v2bridge.Memo[v2bridge.Variant, *S]
	build func(v2bridge.Variant) *S
}

// withoutOptions is the Variant of a call that has none.
var withoutOptions = v2bridge.Variant{Flags: options.V2}

// usual returns the settings for no options, or nil if the engine cannot work with this release of json/v2.
func (all *variants[S]) usual() *S {
	if s := all.known.Load(); s != nil {
		return s
	}
	return all.learnUsual()
}

func (all *variants[S]) learnUsual() *S {
	if v2bridge.Works() {
		all.known.Store(all.all.Get(withoutOptions, all.build))
	}
	return all.known.Load()
}

// get returns the settings for v, or nil if the engine cannot run it.
func (all *variants[S]) get(v v2bridge.Variant, ok bool) *S {
	if !ok {
		return nil
	}
	return all.all.Get(v, all.build)
}
