package encode

import (
	"reflect"
	"slices"
	"sync"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// Settings owns the plans of the types that it has encoded. The zero value behaves as encoding/json.
// It is safe for concurrent use, and must not be copied.
type Settings struct {
	roots         types.Cache[rootPlan] // for values held in an interface
	plansAll      bool                  // the short cuts of appendAny do not hold
	spills        bool                  // the plans pass text on to a sink (sink.go)
	options       options.Options
	codecs        Codecs
	types.Catalog          // set before Configure
	delegate      Delegate // set for the calls of json/v2

	building sync.Mutex
	plans    map[planKey]*plan
	sites    uint16 // counts the fields and root types, to give each a site (keylists.go)

	makeTwin sync.Once
	twin     *Settings
	whole    *Settings // those that s is the twin of
}

// Configure sets the options and the codecs, before the first use of s.
func (s *Settings) Configure(o options.Options, codecs Codecs) {
	s.options, s.codecs = o, codecs
	s.plansAll = anyUntyped(s.hasCodec) || s.sharesVariants(reflect.TypeFor[any]())
}

// anyUntyped reports whether one of the types that appendAny writes without a plan passes the test.
func anyUntyped(test func(reflect.Type) bool) bool {
	return slices.ContainsFunc([]reflect.Type{
		reflect.TypeFor[string](), reflect.TypeFor[float64](), reflect.TypeFor[bool](), reflect.TypeFor[int](),
		reflect.TypeFor[any](), reflect.TypeFor[[]any](), reflect.TypeFor[map[string]any](),
	}, test)
}

// EscapesHTML reports whether <, > and & are escaped where the caller has no say.
func (s *Settings) EscapesHTML() bool { return !s.options.Has(options.NoEscapeHTML) }

// quoter returns the way to write strings that are valid UTF-8.
func (s *Settings) quoter(escapeHTML bool) text.Quoter {
	return text.Quoter{EscapeHTML: escapeHTML, KeepSeparators: s.options.Has(options.NoEscapeSeparators)}
}

// spilling returns the same settings with plans of their own, which spill. No other call pays for that.
func (s *Settings) spilling() *Settings {
	s.makeTwin.Do(func() {
		s.twin = &Settings{options: s.options, codecs: s.codecs, Catalog: s.Catalog, delegate: s.delegate, plansAll: true, spills: true, whole: s}
	})
	return s.twin
}

// bufferSize returns how much a Writer or Rows collect before they write.
func (s *Settings) bufferSize() int {
	if s.options.FlushSize > 0 {
		return s.options.FlushSize
	}
	return 32 << 10
}
