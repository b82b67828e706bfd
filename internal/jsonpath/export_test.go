package jsonpath

import "github.com/briskjson/json"

// Work runs p, and returns the number of its results and the work that they took.
func (p *Path) Work(root json.Value) (count, work int) {
	work = p.run(root, &results{yield: func(json.Value) bool { count++; return true }})
	return count, work
}
