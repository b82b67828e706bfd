package path

import "strings"

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer writes steps as a JSON Pointer (RFC 6901), such as "/items/3/id".
func Pointer(steps []string) string {
	var pointer strings.Builder
	for _, step := range steps {
		pointer.WriteByte('/')
		pointer.WriteString(pointerEscaper.Replace(step))
	}
	return pointer.String()
}

// ToPointer returns the JSON Pointer for a path as Format writes it, and "" for an ill-formed path.
func ToPointer(path string) string {
	steps, _ := Parse(nil, path)
	names := make([]string, len(steps))
	for i, step := range steps {
		names[i] = step.Name
	}
	return Pointer(names)
}
