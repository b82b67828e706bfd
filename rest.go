package json

// A Rest is the members of an object, in their order.
//
// A struct's field of this type takes the members that no other field does, and they are written after the others.
// It needs no tag. Its members are no unknown fields, and writing one whose name a field or a [Union]'s tag has is
// an error. Decoding keeps the members that it had before, unless the input has one of the same name.
//
// Anywhere else, and as a field that its tag names, a Rest is an object that keeps its order. Through its methods it
// is that in encoding/json too. In both uses, a name that the input repeats is kept each time.
type Rest []Member[RawMessage]

// Get returns the value of the last member that has the given name, and whether there is one.
func (r Rest) Get(name string) (RawMessage, bool) {
	for i := len(r) - 1; i >= 0; i-- {
		if r[i].Name == name {
			return r[i].Value, true
		}
	}
	return nil, false
}

// MarshalJSON returns the members as an object, or null if r is nil.
func (r Rest) MarshalJSON() ([]byte, error) { return withoutHTMLEscapes().Marshal(r) }

// UnmarshalJSON replaces r by the members of the object data. Null makes it nil.
func (r *Rest) UnmarshalJSON(data []byte) error { return Unmarshal(data, r) }
