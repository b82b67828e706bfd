package options

// MaxValueSizeOf returns the MaxValueSize of a *json.API. It serves the public packages that read input
// for an API, whose fields they cannot see. Package json sets it when it is initialized.
var MaxValueSizeOf func(api any) int
