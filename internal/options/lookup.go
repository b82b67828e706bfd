package options

// MaxValueSizeOf returns the MaxValueSize of a *json.API. It serves the public packages that read input
// for an API, whose fields they cannot see. Package json sets it when it is initialized.
var MaxValueSizeOf func(api any) int

// Of returns the options of a *json.API, in the same way.
var Of func(api any) Options

// SelectWithDuplicates yields the offsets of what a *jsonpath.Path selects in a json.Value, where a name outside
// a filter selects every member that has it. Package edit needs that, so that no duplicate escapes a change.
// Package jsonpath sets it when it is initialized.
var SelectWithDuplicates func(path, root any, yield func(offset int64) bool)
