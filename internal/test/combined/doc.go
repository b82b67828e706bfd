// Package combined tests the features for requests in random combinations: required members, constraints, hooks,
// codecs, methods, unions, Optional, Rest, TagKey and FieldName, under each way to decode and to encode.
//
// A seed makes a world, which is some types and a Config (world_test.go), and texts that mostly suit it
// (texts_test.go). A plain model says what each text must give (model_test.go, model_encode_test.go).
package combined
