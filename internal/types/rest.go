package types

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/options"
)

// A Rest has the layout of json.Rest.
type Rest = []RestMember

// A RestMember has the layout of an element of json.Rest.
type RestMember struct {
	Name  string
	Value json.RawMessage
}

// IsRest reports whether t is json.Rest.
func IsRest(t reflect.Type) bool { return t.Name() == "Rest" && t.PkgPath() == rootPackage }

// KnowsRest reports whether t is json.Rest, and is known by more than its methods.
func (c *Catalog) KnowsRest(t reflect.Type) bool {
	return IsRest(t) && !c.Dialect.Has(options.OwnTypesByMethods)
}

// InheritsFromRest reports whether t has the method m only because it embeds a Rest. That method does not count,
// since it knows nothing of the other fields.
func (c *Catalog) InheritsFromRest(t reflect.Type, m Method) bool {
	chain := m.Promotion(behindPointer(t))
	return len(chain) > 0 && c.KnowsRest(behindPointer(chain[len(chain)-1].Type))
}
